-- One row per span: how many objects get to its end, how soon, and how many within their target.
{% set target_counts = ['met', 'missed', 'late', 'late_bypassed', 'at_risk'] %}

with counts as (
    select
        process,
        span_id,
        {{ span_counts() }},
        count(case when state = 'open' and not is_met then 1 end) as late_count,
        count(case when state = 'bypassed' and not is_met then 1 end) as late_bypassed_count,
        count(case when is_at_risk then 1 end) as at_risk_count,
        sum(reach_probability) as expected_count,
        sum(case when state = 'reached' then active_seconds end) as active_seconds,
        sum(case when state = 'reached' then seconds end) as reached_seconds
    from {{ ref('int_span_lengths') }}
    group by process, span_id, like_seconds
),

percentiles as (
    {{ span_percentiles('counts', ['process', 'span_id']) }}
),

totals as (
    select
        process,
        span_id,
        {% for name in ['object', 'reached', 'open'] + target_counts %}
            cast(sum({{ name }}_count) as bigint) as {{ name }}_count,
        {% endfor %}
        (sum(reached_count) + coalesce(sum(expected_count), 0))
        / nullif(sum(reached_count + bypassed_count + open_count), 0) as reached_share,
        {{ attainments() }},
        sum(active_seconds) / nullif(sum(reached_seconds), 0) as flow_efficiency
    from counts
    group by process, span_id
),

finishing as (
    select
        process,
        least(sum(case when is_stall then 0 else probability end), 1) as reached_share
    from {{ ref('rpt_endings') }}
    group by process
)

select
    spans.process,
    spans.span,
    coalesce(totals.object_count, 0) as object_count,
    coalesce(totals.reached_count, 0) as reached_count,
    case when spans.span_id = 0 then finishing.reached_share else totals.reached_share end
        as reached_share,
    percentiles.p50_seconds,
    percentiles.p85_seconds,
    percentiles.p95_seconds,
    percentiles.p50_seconds_low,
    percentiles.p50_seconds_high,
    cast(spans.span_id as bigint) as span_number,
    spans.from_statuses,
    spans.to_statuses,
    coalesce(totals.open_count, 0) as open_count,
    spans.target,
    {% for name in target_counts %}
        case when spans.target is not null then coalesce(totals.{{ name }}_count, 0) end
            as {{ name }}_count,
    {% endfor %}
    totals.attainment,
    totals.expected_attainment,
    totals.flow_efficiency
from {{ ref('int_spans') }} as spans
left join totals on spans.process = totals.process and spans.span_id = totals.span_id
left join percentiles on spans.process = percentiles.process and spans.span_id = percentiles.span_id
left join finishing on spans.process = finishing.process
