-- One row per open object that has a weight and a chance of success.
{% set growth = 1 + var('discount_rate', 0.1) %}

with objects as (
    select
        chances.*,
        waiting.status,
        waiting.weight,
        case
            when
                not chances.has_succeeded
                then cast(date_trunc('month', {{ to_local('waiting.finish_p50_at') }}) as date)
        end
            as expected_month,
        -- Three quantiles stand for the remaining time; a null one is the history's length.
        case
            when chances.has_succeeded then 1
            else
                {% for quantile, share in [('p10', 0.3), ('p50', 0.4), ('p90', 0.3)] %}
                    {{ '+' if not loop.first }} {{ share }} * power(
                        {{ growth }},
                        -coalesce(
                            waiting.remaining_{{ quantile }}_seconds, processes.history_seconds
                        )
                        / 31557600
                    )
                {% endfor %}
        end as discount_factor
    from {{ ref('rpt_outcome_predictions') }} as chances
    inner join {{ ref('rpt_open_objects') }} as waiting
        on chances.process = waiting.process and chances.object_id = waiting.object_id
    inner join {{ ref('int_processes') }} as processes on chances.process = processes.process
    where waiting.weight is not null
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
    expected_month,
    has_succeeded
from objects
