-- One row per process: this run's headline figures, as history.duckdb keeps them.
with objects as (
    select
        process,
        count(*) as object_count,
        count(case when state in ('active', 'stuck') then 1 end) as open_count,
        count(case when state = 'stuck' then 1 end) as stuck_count,
        {{ quantile('cycle_seconds', 0.5) }} as cycle_p50_seconds
    from {{ ref('rpt_objects') }}
    group by process
),

-- Empty, and so null below, when the forecast was not run.
overdue as (
    select
        limits.process,
        count(case when open_objects.is_overdue then 1 end) as overdue_count
    from {{ ref('rpt_limits') }} as limits
    left join {{ ref('rpt_open_objects') }} as open_objects
        on limits.process = open_objects.process and limits.status = open_objects.status
    group by limits.process
)

select
    run.run_id,
    run.started_at,
    run.source_key,
    run.source_row_count,
    run.as_of,
    objects.process,
    runs.rejected_count / run.source_row_count as rejected_share,
    objects.object_count,
    objects.open_count,
    overdue.overdue_count,
    objects.stuck_count,
    noise.noise_share,
    objects.cycle_p50_seconds
from objects
cross join {{ ref('int_run') }} as run
cross join {{ ref('rpt_runs') }} as runs
inner join {{ ref('rpt_noise') }} as noise on objects.process = noise.process
left join overdue on objects.process = overdue.process
