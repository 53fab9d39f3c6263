-- One row per object of a bounded sample, which the models are fitted on.
{# About this many stays in all bounds the time of fitting, whatever the size of the log. #}
{% set sample_size = 200000 %}
{# A small process beside a large one still gets about this many. #}
{% set least_per_process = 2000 %}

with sizes as (
    select
        process,
        greatest(
            {{ sample_size }} / sum(sum(visit_count)) over (),
            {{ least_per_process }} / sum(visit_count)
        ) as share
    from {{ ref('int_status_counts') }}
    group by process
),

-- Objects are drawn by their place in time, so the sample does not depend on what their ids are.
arrivals as (
    select
        paths.object_key,
        paths.path_key,
        paths.started_at,
        codes.process,
        row_number() over (
            {{ 'partition by codes.process' if var('has_process', true) }}
            order by paths.started_at, paths.last_changed_at, codes.path_rank, paths.object_id
        ) - 1 as arrival_number
    from {{ ref('int_paths') }} as paths
    inner join {{ ref('int_path_codes') }} as codes on paths.path_key = codes.path_key
)

select
    arrivals.object_key,
    arrivals.path_key,
    arrivals.started_at
from arrivals
inner join sizes on arrivals.process = sizes.process
where {{ evenly_spread('arrivals.arrival_number') }} < sizes.share
