-- One row per object. Its surprise is minus the log of the chance that a path so long has a step as
-- unlikely as its oddest.
{# A path is an anomaly if only one in this many has so odd a step. #}
{% set anomaly_rarity = 100 %}
{# Below this, 1 - (1 - tail) ^ n loses its digits, and n * tail is as good. #}
{% set tiny_tail = '1e-9' %}

with path_scores as (
    select
        steps.path_key,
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
    group by steps.path_key
),

path_surprises as (
    select
        *,
        ln(1 / case
            when tail < {{ tiny_tail }} then step_count * tail
            else 1 - power(1 - tail, step_count)
        end) as surprise
    from path_scores
)

select
    oddest.process,
    paths.object_id,
    path_surprises.log_probability,
    path_surprises.surprise,
    path_surprises.surprise > ln({{ anomaly_rarity }}) as is_anomaly,
    cast(path_surprises.oddest_step as bigint) as oddest_step,
    nullif(oddest.back_1, '') as oddest_from_status,
    oddest.next_status as oddest_to_status,
    nullif(concat_ws(' > ', nullif(oddest.back_3, ''), nullif(oddest.back_2, '')), '')
        as oddest_history
from path_surprises
inner join {{ ref('int_steps') }} as oddest
    on path_surprises.path_key = oddest.path_key and path_surprises.oddest_step = oddest.step
inner join {{ ref('int_paths') }} as paths on path_surprises.path_key = paths.path_key
