-- One row per open object that has a weight and a chance of success.
with objects as (
    select
        chances.*,
        open_objects.status,
        open_objects.weight,
        case when chances.has_succeeded then 1 else cells.discount_factor end as discount_factor,
        case
            when not chances.has_succeeded
                then {{ to_local(add_seconds('run.as_of', 'cells.success_seconds')) }}
        end as expected_at
    from {{ ref('rpt_outcome_predictions') }} as chances
    inner join {{ ref('int_outcome_objects') }} as open_objects
        on chances.process = open_objects.process and chances.object_id = open_objects.object_id
    inner join {{ source('inferred', 'cell_outcomes') }} as cells
        on open_objects.process = cells.process and open_objects.cell_id = cells.cell_id
    cross join {{ ref('int_run') }} as run
    where open_objects.weight is not null
)

select
    process,
    object_id,
    status,
    weight,
    probability,
    discount_factor,
    weight * discount_factor * probability as expected_value,
    discount_factor
    * least(weight * probability_low, weight * probability_high) as expected_value_low,
    discount_factor
    * greatest(weight * probability_low, weight * probability_high) as expected_value_high,
    cast(date_trunc('month', expected_at) as date) as expected_month,
    has_succeeded
from objects
