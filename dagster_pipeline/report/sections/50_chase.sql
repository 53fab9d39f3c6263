-- name: chase
-- Far more rows than other lists have, since people search it for the objects that are theirs.
select
    object_id,
    url,
    status,
    age_seconds,
    -- How far it is past its due time or its limit; negative while that is still ahead.
    epoch((select as_of from rpt_runs) - coalesce(due_at, overdue_since_at)) as overdue_seconds,
    reason,
    case
        when is_stuck then 'stuck'
        when is_at_risk then 'at risk'
        when is_late then 'late'
        else 'overdue'
    end as state,
    stuck_probability,
    actor,
    weight,
    attributes,
    last_activity_at,
    count(*) over () as total
from rpt_open_objects
where process = $process and reason is not null
order by chase_rank
limit 25 * $list_rows;

-- name: ages
-- A sample that looks random, and is the same in each run.
with drawn as (
    select process, object_id, status, age_seconds, is_overdue, is_stuck, count(*) over () as total
    from rpt_open_objects
    where process = $process
    order by md5(object_id)
    limit 1500
)

select
    drawn.* exclude (process),
    epoch((select as_of from rpt_runs) - objects.started_at) as total_seconds
from drawn
inner join rpt_objects as objects using (process, object_id)
order by md5(object_id);

-- name: age_bands
select from_status as status, p50_seconds, p85_seconds, p95_seconds
from rpt_waits
where process = $process and to_status is null;
