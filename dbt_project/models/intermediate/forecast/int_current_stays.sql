-- One row per object that is in a status now. Objects that are alike share a cell, and Python
-- forecasts cells: the more objects are open, the coarser the likeness.
with stays as (
    select
        latest.*,
        objects.started_at,
        objects.is_finished,
        objects.weight as latest_weight,
        objects.actor as latest_actor,
        {{ seconds_between('latest.entered_at', 'run.as_of') }} as age_seconds,
        {{ wait_bin(seconds_between('objects.started_at', 'latest.entered_at')) }}
            as object_age_bin,
        not objects.is_finished
        and (
            select count(*) from {{ ref('rpt_objects') }} as every_object
            where not every_object.is_finished
        )
        <= 20000
            as is_detailed
    from {{ ref('int_stays') }} as latest
    inner join {{ ref('rpt_objects') }} as objects
        on latest.process = objects.process and latest.object_id = objects.object_id
    cross join {{ ref('stg_run') }} as run
    where latest.left_at is null
)

select
    process,
    object_id,
    status,
    previous_status,
    earlier_status,
    step,
    started_at,
    entered_at,
    age_seconds,
    is_start_known,
    is_finished,
    latest_weight as weight,
    latest_actor as actor,
    predictors,
    min(object_id) over (
        partition by
            process,
            status,
            previous_status,
            is_start_known,
            is_finished,
            floor(log2(greatest(age_seconds, 1)) * case when is_detailed then 128 else 12 end),
            case
                when is_detailed then object_age_bin when
                    not is_finished
                    then floor(object_age_bin / 8)
            end,
            case when is_detailed then earlier_status end,
            case when is_detailed then step end,
            case when not is_finished then predictors end
    ) as cell_id
from stays
