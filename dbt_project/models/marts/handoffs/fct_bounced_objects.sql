-- One row per object that was handed straight back at least once.
select
    process,
    object_id,
    count(*) as handoff_count,
    count(detour_seconds) as return_count,
    sum(detour_seconds) as detour_seconds
from {{ ref('fct_handoffs') }}
group by process, object_id
having count(detour_seconds) > 0
