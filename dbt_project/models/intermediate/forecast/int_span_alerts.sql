-- One row per open object that is late for a target, or at risk of being so. Of several spans, one
-- that can still be saved comes first.
{{ config(materialized='ephemeral') }}

{# Beyond this, a chance is not worth its digits. #}
{% set surest_percent = 99 %}
{% set gap = 'abs(spans.target_seconds - spans.elapsed_seconds)' %}

with alerts as (
    select
        spans.object_key,
        targets.span,
        spans.due_at,
        chances.breach_probability,
        coalesce(chances.is_at_risk, false) as is_at_risk,
        case
            when chances.is_at_risk
                then
                    {{ as_text(
                        'cast(least(round(100 * chances.breach_probability), ' ~ surest_percent
                        ~ ') as bigint)'
                    ) }}
                    || '% likely to miss the ' || targets.span || ' target of ' || targets.words
                    || ', with ' || {{ in_words_of('targets', gap) }} || ' left'
            else
                {{ in_words_of('targets', gap) }}
                || ' past the ' || targets.span || ' target of ' || targets.words
        end as reason,
        row_number() over (
            partition by spans.object_key
            order by spans.is_met is not null, spans.due_at nulls last, spans.span_id
        ) as urgency_rank
    from {{ ref('int_object_spans') }} as spans
    inner join {{ ref('stg_spans') }} as targets on spans.target_id = targets.target_id
    left join {{ ref('int_span_chances') }} as chances
        on spans.span_id = chances.span_id and spans.object_key = chances.object_key
    where spans.state = 'open' and (not spans.is_met or chances.is_at_risk)
)

-- The reason tells of the most urgent risk, and of the longest lateness.
select
    object_key,
    min_by(span, urgency_rank) as span,
    min(case when urgency_rank = 1 then due_at end) as due_at,
    min(case when urgency_rank = 1 then breach_probability end) as breach_probability,
    bool_or(is_at_risk) as is_at_risk,
    bool_or(not is_at_risk) as is_late,
    concat_ws(
        '; ',
        min_by(reason, case when is_at_risk then urgency_rank end),
        min_by(reason, case when not is_at_risk then urgency_rank end)
    ) as reason
from alerts
group by object_key
