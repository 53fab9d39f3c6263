-- name: selection
select count(*) as object_count from selected;

-- name: found
-- The object with this id, in any letter case. Of several, the closest, and then this process's.
select process, object_id
from int_paths
inner join int_path_verdicts using (path_key)
where lower(object_id) = lower($name)
order by object_id = $name desc, process = $process desc, process, object_id
limit 1;
