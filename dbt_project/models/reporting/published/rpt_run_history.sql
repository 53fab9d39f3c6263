-- One row per process and as_of that this source was ever run for, from the latest such run.
with runs as (
    select * from {{ ref('int_run_figures') }}
    union all
    select * from {{ source('raw', 'past_runs') }}
    where source_key = (select run.source_key from {{ ref('stg_run') }} as run)
)

{% set figures = [
    'object_count', 'open_count', 'overdue_count', 'stuck_count', 'rejected_share', 'noise_share',
    'cycle_p50_seconds',
] %}

select
    process,
    as_of,
    {% for figure in figures %}
        max_by({{ figure }}, case when {{ figure }} is not null then started_at end)
            as {{ figure }}{{ ',' if not loop.last }}  -- noqa: LT02
    {% endfor %}
from runs
group by process, as_of
