-- One row per stay, with how it ended and how long it took. It has no names, since DuckDB joins
-- those of a view whether or not a query uses them.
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
    stays.object_id,
    cast(stays.step as bigint) as step,
    cast(stays.event_number as bigint) as event_number,
    stays.status_id,
    stays.previous_id,
    stays.earlier_id,
    stays.next_id,
    stays.entered_at,
    stays.left_at,
    stays.is_start_known,
    {% for value in ['weight', 'actor_id', 'attributes', 'predictors'] %}
        {{ given_or_null(value, 'stays.' ~ value) }} as {{ value }},
    {% endfor %}
    {% for value in ['weight', 'actor_id'] %}
        {{ given_or_null(value, 'stays.exit_' ~ value) }} as exit_{{ value }},
    {% endfor %}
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
