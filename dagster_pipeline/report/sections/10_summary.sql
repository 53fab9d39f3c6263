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
    object_count,
    open_count,
    overdue_count,
    stuck_count,
    (
        select count(*)
        from rpt_open_objects
        where process = $process and is_overdue and not is_stuck
    ) as active_overdue_count
from rpt_run_history
semi join rpt_runs using (as_of)
where process = $process;

-- name: cycle
select p50_seconds, p85_seconds, p95_seconds, p50_seconds_low, p50_seconds_high
from rpt_spans
where process = $process and span = 'cycle';
