-- One row per stay, with what is known on entering and on leaving it. Each event of a regular
-- object is a stay as it stands.
{{ config(materialized='view') }}

select
    events.object_key,
    events.object_id,
    events.event_number as step,
    events.event_number,
    events.status_id,
    events.previous_id,
    events.earlier_id,
    events.next_id,
    events.event_at as entered_at,
    events.next_at as left_at,
    {% for value in given_values() %}
        events.{{ value }},
    {% endfor %}
    {% for value in given_values(['weight', 'actor_id']) %}
        events.next_{{ value }} as exit_{{ value }},
    {% endfor %}
    events.event_number > 1 or events.created_at is not null as is_start_known,
    false as ends_in_delete
from {{ ref('int_keyed_events') }} as events
left join {{ ref('int_irregular_objects') }} as irregular
    on events.object_key = irregular.object_key
where irregular.object_key is null
union all
select * from {{ ref('int_irregular_stays') }}
