-- Steps counted by history, age and predictors. The last fifth of objects to start is held out.
with objects as (
    select
        every_object.object_key,
        every_object.path_key,
        processes.as_of,
        greatest(processes.history_seconds, 1) as history_seconds,
        5 * row_number() over (
            partition by every_object.process
            order by every_object.started_at, every_object.object_id
        ) > 4 * processes.object_count as is_later
    from {{ ref('int_objects') }} as every_object
    inner join {{ ref('int_processes') }} as processes on every_object.process = processes.process
),

changes as (
    select
        object_key,
        step,
        left_at as changed_at,
        predictors
    from {{ ref('int_stays') }}
    where next_id is not null
    union all
    select
        object_key,
        0 as step,
        entered_at as changed_at,
        predictors
    from {{ ref('int_stays') }}
    where step = 1
),

-- Predictors with very many values would make this table as long as the log.
bounded as (
    select
        objects.path_key,
        changes.step,
        objects.is_later,
        floor(
            12 * {{ seconds_between('changes.changed_at', 'objects.as_of') }}
            / objects.history_seconds
        ) / 12 as age,
        case
            when
                (select count(distinct stays.predictors) from {{ ref('int_stays') }} as stays)
                <= 20000
                then changes.predictors
        end as predictors
    from changes
    inner join objects on changes.object_key = objects.object_key
),

counts as (
    select
        *,
        count(*) as step_count
    from bounded
    group by path_key, step, is_later, age, predictors
)

select
    steps.process,
    steps.back_1,
    steps.back_2,
    steps.back_3,
    steps.next_status,
    counts.age,
    counts.is_later,
    counts.predictors,
    cast(sum(counts.step_count) as bigint) as step_count
from counts
inner join {{ ref('int_steps') }} as steps
    on counts.path_key = steps.path_key and counts.step = steps.step
group by
    steps.process,
    steps.back_1,
    steps.back_2,
    steps.back_3,
    steps.next_status,
    counts.age,
    counts.is_later,
    counts.predictors
