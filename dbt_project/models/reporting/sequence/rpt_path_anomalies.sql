-- One row per object. Its surprise is minus the log of the chance that a path so long has a step as
-- unlikely as its oddest.
with scored as (
    select
        steps.process,
        steps.object_id,
        count(*) as step_count,
        sum(surprises.log_probability) as log_probability,
        min(surprises.tail) as tail,
        -- Of equally odd steps, the first.
        min_by(steps.step, round(ln(surprises.tail), 3) + steps.step / 1e9) as oddest_step
    from {{ ref('int_steps') }} as steps
    inner join {{ source('inferred', 'step_surprises') }} as surprises
        on
            steps.process = surprises.process
            and steps.back_1 = surprises.back_1
            and steps.back_2 = surprises.back_2
            and steps.back_3 = surprises.back_3
            and steps.next_status = surprises.next_status
    group by steps.process, steps.object_id
),

judged as (
    select
        *,
        ln(
            1
            / case when tail < 1e-9 then step_count * tail else 1 - power(1 - tail, step_count) end
        ) as surprise
    from scored
)

select
    judged.process,
    judged.object_id,
    judged.log_probability,
    judged.surprise,
    judged.surprise > ln(100) as is_anomaly,
    judged.oddest_step,
    case when judged.oddest_step > 0 then stays.status end as oddest_from_status,
    case when judged.oddest_step > 0 then stays.next_status else stays.status end
        as oddest_to_status
from judged
inner join {{ ref('fct_stays') }} as stays
    on
        judged.process = stays.process
        and judged.object_id = stays.object_id
        and greatest(judged.oddest_step, 1) = stays.step
