-- One row per stay, with names beside the numbers.
{{ config(materialized='view') }}

{{ may_read(['int_stay_work']) }}
{% set has_work = var('shape', 'events') == 'activities' %}
{% set working = 'work.working_seconds' if has_work else 'cast(null as double)' %}
{% set duration %}
    case
        when stays.next_id is not null and stays.is_start_known
            then {{ seconds_between('stays.entered_at', 'stays.left_at') }}
    end
{% endset %}

select
    stays.object_key,
    stays.status_id,
    stays.next_id,
    entered.process,
    stays.object_id,
    cast(stays.step as bigint) as step,
    cast(stays.event_number as bigint) as event_number,
    entered.status,
    stays.entered_at,
    stays.left_at,
    stays.is_start_known,
    {% for value in ['weight', 'attributes', 'predictors'] %}
        {{ given_or_null(value, 'stays.' ~ value) }} as {{ value }},
    {% endfor %}
    {{ given_or_null('weight', 'stays.exit_weight') }} as exit_weight,
    entering.actor,
    leaving.actor as exit_actor,
    previous.status as previous_status,
    earlier.status as earlier_status,
    upcoming.status as next_status,
    case
        when stays.next_id is not null then 'moved'
        when stays.ends_in_delete then 'deleted'
        when stays.left_at is not null then 'gap'
    end as end_reason,
    {{ duration }} as duration_seconds,
    {{ working }} as working_seconds,
    {{ duration }} - {{ working }} as idle_seconds
from {{ ref('int_keyed_stays') }} as stays
{% if has_work %}
    left join {{ ref('int_stay_work') }} as work
        on stays.object_key = work.object_key and stays.step = work.step
{% endif %}
left join {{ ref('int_statuses') }} as entered on stays.status_id = entered.status_id
left join {{ ref('int_statuses') }} as previous on stays.previous_id = previous.status_id
left join {{ ref('int_statuses') }} as earlier on stays.earlier_id = earlier.status_id
left join {{ ref('int_statuses') }} as upcoming on stays.next_id = upcoming.status_id
left join {{ ref('int_actor_names') }} as entering
    on {{ given_or_null('actor_id', 'stays.actor_id') }} = entering.actor_id
left join {{ ref('int_actor_names') }} as leaving
    on {{ given_or_null('actor_id', 'stays.exit_actor_id') }} = leaving.actor_id
