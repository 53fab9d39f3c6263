-- One row per factor, level and span.
{% set counted = [
    'object', 'reached', 'open', 'met', 'missed', 'meeting', 'missing', 'success', 'judged'
] %}
{% set segment = ['process', 'span_id', 'factor', 'level_key'] %}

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
        coalesce(levels.level, '(empty)') as level,
        chances.success_chance
    from {{ ref('int_span_lengths') }} as lengths
    left join chances on lengths.object_key = chances.object_key
    inner join {{ ref('int_object_levels') }} as levels on lengths.object_key = levels.object_key
),

-- Levels that differ only in letter case are one, in the commonest spelling.
counts as (
    select
        process,
        span_id,
        factor,
        level,
        lower(level) as level_key,
        {{ span_counts() }},
        sum(success_chance) as success_count,
        count(success_chance) as judged_count
    from members
    group by process, span_id, factor, level, like_seconds
),

percentiles as (
    {{ span_percentiles('counts', segment) }}
),

spellings as (
    select
        {{ segment | join(', ') }},
        {% for name in counted %}
            sum({{ name }}_count) as {{ name }}_count,
        {% endfor %}
        level
    from counts
    group by {{ segment | join(', ') }}, level
),

totals as (
    select
        {{ segment | join(', ') }},
        min_by(level, (-object_count, level)) as level,
        {% for name in ['object', 'reached', 'open'] %}
            cast(sum({{ name }}_count) as bigint) as {{ name }}_count,
        {% endfor %}
        {{ attainments() }},
        sum(success_count) / nullif(sum(judged_count), 0) as success_share,
        count(*) over (partition by process, span_id, factor) as level_count
    from spellings
    group by {{ segment | join(', ') }}
)

select
    totals.process,
    totals.factor,
    totals.level,
    spans.span,
    totals.object_count,
    totals.reached_count,
    totals.open_count,
    percentiles.p50_seconds,
    percentiles.p50_seconds_low,
    percentiles.p50_seconds_high,
    percentiles.p85_seconds,
    percentiles.p95_seconds,
    totals.attainment,
    totals.expected_attainment,
    totals.success_share
from totals
inner join {{ ref('int_span_names') }} as spans
    on totals.span_id = spans.span_id and spans.target_id is null
left join percentiles
    on {% for key in segment %}
        {{ 'and' if not loop.first }} totals.{{ key }} = percentiles.{{ key }}
    {% endfor %}
where totals.level != '(empty)' or totals.level_count > 1
