-- One row per change of an object's actor, whether or not the status changed with it.
{% set until = 'least(handoffs.passed_on_at, objects.finished_at)' %}
{% set sender = 'events.sender_id' if var('has_actor', true) else 'cast(null as integer)' %}

with handoffs as (
    select
        events.object_key,
        events.event_number,
        events.event_at,
        events.status_id,
        {{ sender }} as sender_id,
        names.owner_id as receiver_id,
        lead(events.event_at) over in_order as passed_on_at,
        lag(events.event_at) over in_order as received_at,
        lag({{ sender }}) over in_order as previous_sender_id
    from {{ ref('int_keyed_events') }} as events
    inner join {{ ref('int_actor_names') }} as names
        on {{ given_or_null('actor_id', 'events.actor_id') }} = names.actor_id
    where {{ sender }} is not null
    window in_order as (partition by events.object_key order by events.event_number)
)

select
    handoffs.object_key,
    handoffs.event_number,
    handoffs.sender_id,
    handoffs.receiver_id,
    handoffs.event_at as handed_at,
    handoffs.status_id,
    case
        when objects.finished_at <= handoffs.event_at then null
        else {{ seconds_between('handoffs.event_at', until) }}
    end as wait_seconds,
    -- Only work that is handed straight back has made a detour.
    case
        when handoffs.receiver_id = handoffs.previous_sender_id
            then {{ seconds_between('handoffs.received_at', 'handoffs.event_at') }}
    end as detour_seconds
from handoffs
inner join {{ ref('int_objects') }} as objects on handoffs.object_key = objects.object_key
