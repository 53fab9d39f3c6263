-- One row per span: how many objects get to its end, how soon, and how many within their target.
{% set target_counts = ['met', 'missed', 'late', 'late_bypassed', 'at_risk'] %}

with lengths as (
    select * from {{ ref('int_span_lengths') }}
),

totals as (
    {{ span_figures('lengths') }}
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
    totals.p50_seconds,
    totals.p85_seconds,
    totals.p95_seconds,
    totals.p50_seconds_low,
    totals.p50_seconds_high,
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
left join finishing on spans.process = finishing.process
