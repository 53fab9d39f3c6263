-- One row per span. `cycle` runs from an object's start to its finish.
with finishing as (
    select
        process,
        least(sum(case when is_stall then 0 else probability end), 1) as reached_share
    from {{ ref('rpt_endings') }}
    group by process
)

select
    cycles.process,
    'cycle' as span,
    cycles.moved_count + cycles.open_count as object_count,
    cycles.moved_count as reached_count,
    finishing.reached_share,
    cycles.p50_seconds,
    cycles.p85_seconds,
    cycles.p95_seconds
from {{ source('inferred', 'cycle_times') }} as cycles
left join finishing on cycles.process = finishing.process
