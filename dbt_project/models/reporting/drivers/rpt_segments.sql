-- One row per factor, level and span.

-- An open object counts by its chance of success. One that was deleted undecided does not count.
with chances as (
    select
        objects.object_key,
        case
            when successes.object_key is not null then 1
            when objects.is_finished then 0
            else predictions.probability
        end as success_chance
    from {{ ref('int_objects') }} as objects
    left join {{ ref('int_successes') }} as successes on objects.object_key = successes.object_key
    left join {{ ref('rpt_outcome_predictions') }} as predictions
        on objects.process = predictions.process and objects.object_id = predictions.object_id
    where
        objects.process in (select named.process from {{ ref('int_success_statuses') }} as named)
),

members as (
    select
        lengths.*,
        levels.factor,
        levels.level,
        chances.success_chance
    from {{ ref('int_span_lengths') }} as lengths
    left join chances on lengths.object_key = chances.object_key
    inner join {{ ref('int_object_levels') }} as levels on lengths.object_key = levels.object_key
),

figures as (
    {{ segment_figures('members') }}
)

select
    figures.process,
    figures.factor,
    figures.level,
    spans.span,
    figures.object_count,
    figures.reached_count,
    figures.open_count,
    figures.p50_seconds,
    figures.p50_seconds_low,
    figures.p50_seconds_high,
    figures.p85_seconds,
    figures.p95_seconds,
    figures.attainment,
    figures.expected_attainment,
    figures.success_share
from figures
inner join {{ ref('int_span_names') }} as spans
    on figures.span_id = spans.span_id and spans.target_id is null
