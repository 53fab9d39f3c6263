-- One row per change of an object's actor, whether or not the status changed with it.
{{ config(enabled=var('standalone', false)) }}

{% set until = 'least(handoffs.passed_on_at, objects.finished_at)' %}

-- Like statuses, actors that differ only in letter case are one, in the commonest spelling.
with spellings as (
    select
        events.process,
        events.actor as spelling,
        first_value(events.actor) over (
            partition by events.process, lower(events.actor)
            order by count(*) desc, events.actor asc
        ) as actor
    from {{ ref('fct_events') }} as events
    left join {{ ref('stg_system_actors') }} as accounts on lower(events.actor) = accounts.actor_key
    where events.actor is not null and accounts.actor_key is null
    group by events.process, events.actor
),

owned as (
    select
        events.process,
        events.object_id,
        events.event_number,
        events.event_at,
        events.status,
        spellings.actor,
        lag(spellings.actor) over (
            partition by events.process, events.object_id order by events.event_number
        ) as previous_actor
    from {{ ref('fct_events') }} as events
    inner join spellings on events.process = spellings.process and events.actor = spellings.spelling
),

handoffs as (
    select
        *,
        lead(event_at) over in_order as passed_on_at,
        lag(event_at) over in_order as received_at,
        coalesce(actor = lag(previous_actor) over in_order, false) as is_return
    from owned
    where actor != previous_actor
    window in_order as (partition by process, object_id order by event_number)
)

select
    handoffs.process,
    handoffs.object_id,
    handoffs.event_number,
    handoffs.previous_actor as from_actor,
    handoffs.actor as to_actor,
    handoffs.event_at as handed_at,
    handoffs.status,
    case
        when objects.finished_at <= handoffs.event_at then null
        else
            {{ seconds_between('handoffs.event_at', until) }}
    end as wait_seconds,
    handoffs.is_return,
    case
        when
            handoffs.is_return
            then {{ seconds_between('handoffs.received_at', 'handoffs.event_at') }}
    end
        as detour_seconds
from handoffs
inner join {{ ref('int_objects') }} as objects
    on handoffs.process = objects.process and handoffs.object_id = objects.object_id
