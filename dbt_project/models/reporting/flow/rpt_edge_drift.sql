-- One row per real edge in use and measure that both periods have enough moves for.
select
    drift.process,
    drift.from_status,
    drift.to_status,
    drift.measure,
    processes.latest_start_at,
    drift.before_value,
    drift.latest_value,
    drift.before_count,
    drift.latest_count,
    drift.change_probability,
    drift.is_drift
from {{ source('inferred', 'edge_drift') }} as drift
inner join {{ ref('int_processes') }} as processes on drift.process = processes.process
where drift.latest_count > 0
