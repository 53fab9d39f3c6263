-- One row per usable source row, in order within its object, repeats included.
{{ config(materialized='view') }}

select
    entered.process,
    events.object_id,
    cast(events.event_number as bigint) as event_number,
    entered.status,
    stated.status as from_status,
    previous.status as previous_status,
    events.event_at,
    {{ given_or_null('weight', 'events.weight') }} as weight,
    actors.actor,
    {% for value in ['attributes', 'predictors'] %}
        {{ given_or_null(value, 'events.' ~ value) }} as {{ value }},
    {% endfor %}
    sources.source,
    events.row_number,
    events.is_deleted,
    events.created_at,
    events.is_repeat
from {{ ref('int_keyed_events') }} as events
left join {{ ref('int_statuses') }} as entered on events.status_id = entered.status_id
left join {{ ref('int_statuses') }} as stated on events.from_id = stated.status_id
left join {{ ref('int_statuses') }} as previous on events.previous_id = previous.status_id
left join {{ ref('int_sources') }} as sources on events.source_id = sources.source_id
left join {{ ref('int_actor_names') }} as actors
    on {{ given_or_null('actor_id', 'events.actor_id') }} = actors.actor_id
