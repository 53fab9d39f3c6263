-- One row per object and factor, with the level that its latest values give.
{{ config(materialized='view') }}
{{ may_read(['int_column_levels', 'int_factors']) }}
{% set empty = "'(empty)'" %}

with objects as (
    select * from {{ ref('int_objects') }}
)

select
    objects.object_key,
    'start period' as factor,
    {{ start_period(local_date('objects.started_at'), 'processes.history_seconds') }} as level
from objects
inner join {{ ref('int_processes') }} as processes on objects.process = processes.process
{% if var('has_actor', true) %}
    union all
    select
        object_key,
        'actor' as factor,
        coalesce(actor, {{ empty }}) as level
    from objects
{% endif %}
{% if var('has_weight', true) %}
    union all
    select
        objects.object_key,
        'weight band' as factor,
        coalesce(bands.level, {{ empty }}) as level
    from objects
    left join {{ ref('int_factors') }} as bands
        on
            objects.process = bands.process
            and bands.source = 'weight'
            and objects.weight >= bands.from_value
            and objects.weight < bands.to_value
{% endif %}
{% if given_values(['attributes', 'predictors']) %}
    union all
    select
        objects.object_key,
        levels.factor,
        coalesce(levels.level, {{ empty }}) as level
    from objects
    inner join {{ ref('int_column_levels') }} as levels
        on
            objects.process = levels.process
            and objects.attributes is not distinct from levels.attributes
            and objects.predictors is not distinct from levels.predictors
{% endif %}
