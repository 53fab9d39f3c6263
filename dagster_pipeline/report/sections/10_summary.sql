-- name: run
select * from rpt_runs;

-- name: notes
select analysis, topic, message
from rpt_notes
where coalesce(process, $process) = $process
order by analysis, topic, message
limit 50;

-- name: warnings
select message from rpt_warnings where process = $process order by kind;

-- name: objects
select
    count(*) as object_count,
    count(*) filter (where finished_at is null and deleted_at is null) as open_count,
    median(cycle_seconds) as median_cycle_seconds
from rpt_objects
where process = $process;
