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
select * from rpt_run_history semi join rpt_runs using (as_of) where process = $process;
