-- One row per earlier run of this source and process, with the process as it is spelled now.
select
    past.run_id,
    past.started_at,
    past.source_key,
    past.source_row_count,
    past.as_of,
    coalesce(processes.process, past.process) as process,
    past.rejected_share,
    past.object_count,
    past.open_count,
    past.overdue_count,
    past.stuck_count,
    past.noise_share,
    past.cycle_p50_seconds
from {{ ref('stg_past_runs') }} as past
inner join {{ ref('int_run') }} as run on past.source_key = run.source_key
left join {{ ref('int_processes') }} as processes
    on {{ status_key('past.process') }} = {{ status_key('processes.process') }}
