-- name: levers
select * exclude (process) from rpt_levers where process = $process order by lever_rank;

-- name: scenarios
select * exclude (process)
from rpt_scenarios
where process = $process
order by scenario_number, horizon_days, span;
