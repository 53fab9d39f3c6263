-- Every stay of a seeded sample of objects: about 200,000 stays in all, and 2,000 for any process.
with sizes as (
    select
        process,
        greatest(200000 / sum(sum(visit_count)) over (), 2000 / sum(visit_count)) as share
    from {{ ref('int_status_counts') }}
    group by process
),

objects as (
    select every_object.*
    from {{ ref('int_objects') }} as every_object
    inner join sizes on every_object.process = sizes.process
    where {{ unit_hash('every_object.object_id') }} < sizes.share
)

select
    stays.process,
    stays.object_id,
    stays.step,
    stays.status,
    stays.previous_status,
    stays.earlier_status,
    stays.next_status,
    objects.started_at,
    stays.entered_at,
    -- How long a stay lasted before a gap is not known at all.
    case when stays.end_reason = 'gap' then stays.entered_at else stays.left_at end as left_at,
    stays.is_start_known,
    coalesce(stays.entered_at >= objects.finished_at, false) as is_finished,
    stays.weight,
    stays.actor,
    stays.predictors
from {{ ref('int_stays') }} as stays
inner join objects on stays.object_key = objects.object_key
inner join {{ source('inferred', 'status_roles') }} as roles
    on stays.process = roles.process and stays.status = roles.status
-- A stray row after an ending would pass for a frozen object.
where stays.left_at is not null or roles.is_terminal or not objects.is_finished
