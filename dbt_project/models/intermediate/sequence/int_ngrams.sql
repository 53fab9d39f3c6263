-- Steps counted by history, age and predictors. The last fifth of objects to start is held out.
with objects as (
    select
        process,
        object_id,
        5 * row_number() over (partition by process order by started_at, object_id)
        > 4 * count(*) over (partition by process) as is_later
    from {{ ref('int_objects') }}
),

-- Predictors with very many values would make this table as long as the log.
steps as (
    select
        every_step.*,
        floor(
            12
            * {{ seconds_between('every_step.changed_at', 'processes.as_of') }}
            / greatest(processes.history_seconds, 1)
        )
        / 12
            as age,
        (select count(distinct stays.predictors) from {{ ref('int_stays') }} as stays)
        <= 20000 as is_bounded
    from {{ ref('int_steps') }} as every_step
    inner join {{ ref('int_processes') }} as processes on every_step.process = processes.process
)

select
    steps.process,
    steps.back_1,
    steps.back_2,
    steps.back_3,
    steps.next_status,
    steps.age,
    objects.is_later,
    case when steps.is_bounded then steps.predictors end as predictors,
    count(*) as step_count
from steps
inner join objects on steps.process = objects.process and steps.object_id = objects.object_id
group by
    steps.process,
    steps.back_1,
    steps.back_2,
    steps.back_3,
    steps.next_status,
    steps.age,
    objects.is_later,
    case when steps.is_bounded then steps.predictors end
