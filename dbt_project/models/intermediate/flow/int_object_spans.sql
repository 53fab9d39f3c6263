-- One row per span and object that was seen to start it, with its target and its active time.
{{ may_read(['int_span_clocks', 'int_span_work']) }}

{% set has_targets, has_active = var('has_targets', true), var('has_active', true) %}
{% set target_columns = {
    'target_id': 'integer', 'target_seconds': 'double', 'elapsed_seconds': 'double',
    'due_at': 'timestamp',
} %}

with spans as (
    select
        bounds.process,
        bounds.span_id,
        bounds.object_key,
        bounds.state,
        bounds.started_at,
        bounds.until_at,
        {% for column, data_type in target_columns.items() %}
            cast({{ 'clocks.' ~ column if has_targets else 'null' }} as {{ data_type }})
                as {{ column }},
        {% endfor %}
        {% if has_active %}
            case when bounds.until_at is not null then coalesce(work.active_seconds, 0) end
        {% else %}
            cast(null as double)
        {% endif %} as active_seconds
    from {{ ref('int_span_bounds') }} as bounds
    {% if has_targets %}
        left join {{ ref('int_span_clocks') }} as clocks
            on bounds.span_id = clocks.span_id and bounds.object_key = clocks.object_key
    {% endif %}
    {% if has_active %}
        left join {{ ref('int_span_work') }} as work
            on bounds.span_id = work.span_id and bounds.object_key = work.object_key
    {% endif %}
)

select
    *,
    case
        when elapsed_seconds > target_seconds then false
        when state = 'reached' and elapsed_seconds <= target_seconds then true
    end as is_met
from spans
