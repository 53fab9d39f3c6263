-- One row per change of an object's actor, whether or not the status changed with it.
{% set until = 'least(handoffs.passed_on_at, objects.finished_at)' %}

with events as (
    select
        keyed.object_key,
        keyed.event_number,
        keyed.event_at,
        keyed.status_id,
        statuses.process,
        {{ given_or_null('actor', 'keyed.actor') }} as spelling
    from {{ ref('int_keyed_events') }} as keyed
    inner join {{ ref('int_statuses') }} as statuses on keyed.status_id = statuses.status_id
    where {{ 'keyed.is_new_actor' if var('has_actor', true) else 'false' }}
),

mentions as (
    select
        statuses.process,
        {{ given_or_null('actor', 'keyed.actor') }} as spelling
    from {{ ref('int_keyed_events') }} as keyed
    inner join {{ ref('int_statuses') }} as statuses on keyed.status_id = statuses.status_id
),

-- Like statuses, actors that differ only in letter case are one, in the commonest spelling.
spellings as (
    select
        process,
        spelling,
        first_value(spelling) over (
            partition by process, lower(spelling) order by count(*) desc, spelling asc
        ) as actor
    from mentions
    where spelling is not null
    group by process, spelling
),

owners as (
    select
        events.object_key,
        events.event_number,
        events.event_at,
        events.status_id,
        spellings.actor,
        lag(spellings.actor) over (partition by events.object_key order by events.event_number)
            as previous_actor
    from events
    inner join spellings
        on events.process = spellings.process and events.spelling = spellings.spelling
    where lower(spellings.actor) not in (
        select accounts.actor_key from {{ ref('int_system_actors') }} as accounts
    )
),

handoffs as (
    select
        *,
        lead(event_at) over in_order as passed_on_at,
        lag(event_at) over in_order as received_at,
        coalesce(actor = lag(previous_actor) over in_order, false) as is_return
    from owners
    where actor != previous_actor
    window in_order as (partition by object_key order by event_number)
)

select
    objects.process,
    objects.object_id,
    cast(handoffs.event_number as bigint) as event_number,
    handoffs.previous_actor as from_actor,
    handoffs.actor as to_actor,
    handoffs.event_at as handed_at,
    statuses.status,
    case
        when objects.finished_at <= handoffs.event_at then null
        else {{ seconds_between('handoffs.event_at', until) }}
    end as wait_seconds,
    handoffs.is_return,
    case
        when handoffs.is_return
            then {{ seconds_between('handoffs.received_at', 'handoffs.event_at') }}
    end as detour_seconds
from handoffs
inner join {{ ref('int_objects') }} as objects on handoffs.object_key = objects.object_key
inner join {{ ref('int_statuses') }} as statuses on handoffs.status_id = statuses.status_id
