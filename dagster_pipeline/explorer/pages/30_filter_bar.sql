-- name: selection
select count(*) as object_count from selected;

-- name: found
-- The object with this id in any letter case, or else one whose id holds it; this process's first.
select process, object_id, lower(object_id) = lower($name) as is_whole
from int_paths
inner join int_path_verdicts using (path_key)
where contains(lower(object_id), lower($name))
order by object_id = $name desc, is_whole desc, process = $process desc, process, object_id
limit 1;
