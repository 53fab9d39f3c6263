-- One row per distinct path.
{% if var('standalone', false) %}
    {% set objects = ref('int_objects') %}
    {% set is_finished = 'objects.is_finished' %}
    {% set end_at = 'case when objects.is_finish_untimed is not true then '
        ~ 'coalesce(objects.finished_at, objects.last_changed_at) end' %}
{% else %}
    {# Endings are inferred in Python, so a package knows of none. #}
    {% set objects = ref('int_paths') %}
    {% set is_finished = 'null' %}
    {% set end_at = 'objects.last_changed_at' %}
{% endif %}

with codes as (
    select
        *,
        min(path_key) over (partition by process, path_code) as variant_key
    from {{ ref('int_path_codes') }}
),

variants as (
    select
        codes.variant_key,
        min(objects.object_id) as example_object_id,
        count(*) as object_count,
        bool_and({{ is_finished }}) as is_finished,
        {{ quantile(
            'case when objects.is_start_known then '
            ~ seconds_between('objects.started_at', end_at) ~ ' end', 0.5
        ) }} as median_seconds
    from {{ objects }} as objects
    inner join codes on objects.path_key = codes.path_key
    group by codes.variant_key
),

spelled as (
    select
        steps.path_key,
        {{ join_in_order('statuses.status', ' > ', 'steps.step') }} as path
    from {{ ref('int_path_steps') }} as steps
    inner join {{ ref('int_statuses') }} as statuses on steps.status_id = statuses.status_id
    group by steps.path_key
)

select
    codes.process,
    row_number() over (
        partition by codes.process order by variants.object_count desc, codes.path_code asc
    ) as variant_rank,
    spelled.path,
    codes.step_count,
    variants.object_count,
    variants.median_seconds,
    variants.example_object_id,
    variants.is_finished
from variants
inner join codes on variants.variant_key = codes.path_key
inner join spelled on variants.variant_key = spelled.path_key
