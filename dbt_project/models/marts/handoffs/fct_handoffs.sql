-- One row per change of an object's actor, whether or not the status changed with it.
{{ config(materialized='view') }}

select
    senders.process,
    objects.object_id,
    cast(handoffs.event_number as bigint) as event_number,
    senders.actor as from_actor,
    receivers.actor as to_actor,
    handoffs.handed_at,
    statuses.status,
    handoffs.wait_seconds,
    handoffs.detour_seconds is not null as is_return,
    handoffs.detour_seconds
from {{ ref('int_handoffs') }} as handoffs
inner join {{ ref('int_objects') }} as objects on handoffs.object_key = objects.object_key
inner join {{ ref('int_owners') }} as senders on handoffs.sender_id = senders.owner_id
inner join {{ ref('int_owners') }} as receivers on handoffs.receiver_id = receivers.owner_id
inner join {{ ref('int_statuses') }} as statuses on handoffs.status_id = statuses.status_id
