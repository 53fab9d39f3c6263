-- One row per process and as_of that this source was ever run for, from the latest such run.
with runs as (
    select * from {{ ref('int_run_figures') }}
    union all
    select * from {{ source('raw', 'past_runs') }}
    where source_key = (select run.source_key from {{ ref('stg_run') }} as run)
),

ranked as (
    select
        *,
        row_number() over (partition by process, as_of order by started_at desc) as place
    from runs
)

select
    process,
    as_of,
    object_count,
    open_count,
    overdue_count,
    stuck_count,
    rejected_share,
    noise_share,
    cycle_p50_seconds
from ranked
where place = 1
