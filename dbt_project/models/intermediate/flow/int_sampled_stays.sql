-- Every stay of a sample of objects: about 200,000 stays in all, and 2,000 for any process.
with sizes as (
    select
        process,
        greatest(200000 / sum(sum(visit_count)) over (), 2000 / sum(visit_count)) as share
    from {{ ref('int_status_counts') }}
    group by process
),

-- Objects are drawn by their place in time, so the sample does not depend on what their ids are.
placed as (
    select
        paths.object_key,
        paths.path_key,
        paths.started_at,
        codes.process,
        row_number() over (
            partition by codes.process
            order by paths.started_at, paths.last_changed_at, codes.path_rank, paths.object_id
        ) - 1 as place
    from {{ ref('int_paths') }} as paths
    inner join {{ ref('int_path_codes') }} as codes on paths.path_key = codes.path_key
),

objects as (
    select placed.*
    from placed
    inner join sizes on placed.process = sizes.process
    where {{ evenly_spread('placed.place') }} < sizes.share
)

select
    stays.process,
    stays.object_id,
    stays.step,
    objects.path_key,
    stays.status,
    stays.previous_status,
    stays.earlier_status,
    stays.next_status,
    objects.started_at,
    stays.entered_at,
    -- How long a stay lasted before a gap is not known at all.
    case when stays.end_reason = 'gap' then stays.entered_at else stays.left_at end as left_at,
    stays.is_start_known,
    stays.weight,
    stays.actor,
    stays.predictors
from {{ ref('int_stays') }} as stays
inner join objects on stays.object_key = objects.object_key
