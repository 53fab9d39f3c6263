-- One row per distinct path.
with variants as (
    select
        process,
        path_code,
        min(object_id) as example_object_id,
        count(*) as object_count,
        bool_and({{ 'is_finished' if var('standalone', false) else 'null' }}) as is_finished,
        {{ quantile(
            'case when is_start_known then ' ~ seconds_between('started_at', 'last_changed_at') ~ ' end', 0.5
        ) }} as median_seconds
    from {{ ref('int_objects' if var('standalone', false) else 'int_paths') }}
    group by process, path_code
)

select
    variants.process,
    row_number() over (
        partition by variants.process order by variants.object_count desc, variants.path_code asc
    ) as variant_rank,
    {{ join_in_order('stays.status', ' > ', 'stays.step') }} as path,
    count(*) as step_count,
    variants.object_count,
    variants.median_seconds,
    variants.example_object_id,
    variants.is_finished
from variants
inner join {{ ref('fct_stays') }} as stays
    on variants.process = stays.process and variants.example_object_id = stays.object_id
group by
    variants.is_finished,
    variants.process,
    variants.path_code,
    variants.object_count,
    variants.median_seconds,
    variants.example_object_id
