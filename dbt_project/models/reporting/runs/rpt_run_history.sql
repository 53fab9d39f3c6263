-- One row per process and as_of that this source was ever run for, from the latest such run.
with runs as (
    select * from {{ ref('hist_run_figures') }}
    union all
    select * from {{ ref('int_past_runs') }}
),

ranked as (
    select
        *,
        row_number() over (partition by process, as_of order by started_at desc) as recency_rank,
        -- A run that lacks a figure leaves that of an earlier one on the same rows.
        max_by(overdue_count, case when overdue_count is not null then started_at end)
            over same_rows as last_overdue_count,
        max_by(stuck_count, case when stuck_count is not null then started_at end)
            over same_rows as last_stuck_count
    from runs
    window same_rows as (partition by process, as_of, source_row_count, object_count)
)

select
    process,
    as_of,
    object_count,
    open_count,
    last_overdue_count as overdue_count,
    last_stuck_count as stuck_count,
    rejected_share,
    noise_share,
    cycle_p50_seconds
from ranked
where recency_rank = 1
