-- name: chase
-- A URL that build.py might cut short is left out, as the link would be broken.
select
    object_id,
    case when length(url) < 400 then url end as url,
    age_seconds,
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
limit 1000;

-- name: ages
-- A sample that looks random, and is the same in each run.
select object_id, status, age_seconds, is_overdue, is_stuck, count(*) over () as total
from rpt_open_objects
where process = $process
order by md5(object_id)
limit 1500;

-- name: age_bands
select from_status as status, p50_seconds, p85_seconds, p95_seconds
from rpt_waits
where process = $process and to_status is null;
