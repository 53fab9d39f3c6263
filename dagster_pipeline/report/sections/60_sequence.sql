-- name: orders
select markov_order, held_out_accuracy, is_selected
from rpt_sequence_orders
where process = $process
order by markov_order;

-- name: odd_paths
select
    object_id,
    oddest_history,
    oddest_from_status,
    oddest_to_status,
    surprise,
    count(*) over () as total
from rpt_path_anomalies
where process = $process and is_anomaly
order by surprise desc, object_id asc
limit $list_rows;

-- name: heat
select
    status,
    cast(date_trunc('week', local_start_at) as date) as week,
    sum(entry_count) filter (where not is_whole_cycle) as entry_count,
    max_by(entry_count > expected_count, surprise) filter (where is_anomaly) as is_spike
from rpt_volume_anomalies
where
    process = $process
    and local_start_at >= (select date_trunc('week', as_of - interval 52 week) from rpt_runs)
    and local_start_at < (select date_trunc('week', as_of) from rpt_runs)
    and status in (
        select status
        from rpt_statuses
        where process = $process
        order by visit_count desc, status asc
        limit 12
    )
group by status, week
order by status, week;

-- name: odd_periods
select status, grain, local_start_at, entry_count, expected_count, count(*) over () as total
from rpt_volume_anomalies
where process = $process and is_anomaly
order by local_start_at desc, surprise desc, status asc
limit $list_rows;
