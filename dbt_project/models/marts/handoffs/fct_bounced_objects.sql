-- One row per object that was handed straight back at least once.
with bounced as (
    select
        handoffs.object_key,
        count(*) as handoff_count,
        count(handoffs.detour_seconds) as return_count,
        sum(handoffs.detour_seconds) as detour_seconds
    from {{ ref('int_handoffs') }} as handoffs
    where
        handoffs.object_key in (
            select detours.object_key from {{ ref('int_handoffs') }} as detours
            where detours.detour_seconds is not null
        )
    group by handoffs.object_key
)

select
    objects.process,
    objects.object_id,
    bounced.handoff_count,
    bounced.return_count,
    bounced.detour_seconds
from bounced
inner join {{ ref('int_objects') }} as objects on bounced.object_key = objects.object_key
