-- One row per span and object that was seen to start it.
{{ config(materialized='view') }}

select
    spans.process,
    names.span,
    paths.object_id,
    spans.state,
    spans.started_at,
    case when spans.state = 'reached' then spans.until_at end as ended_at,
    coalesce(spans.elapsed_seconds, {{ seconds_between('spans.started_at', 'spans.until_at') }})
        as elapsed_seconds,
    spans.active_seconds,
    targets.words as target,
    spans.target_seconds,
    spans.due_at,
    spans.is_met,
    chances.breach_probability,
    coalesce(chances.is_at_risk, false) as is_at_risk
from {{ ref('int_object_spans') }} as spans
inner join {{ ref('int_paths') }} as paths on spans.object_key = paths.object_key
inner join {{ ref('int_span_names') }} as names
    on spans.span_id = names.span_id and names.target_id is null
left join {{ ref('int_span_names') }} as targets on spans.target_id = targets.target_id
left join {{ ref('int_span_chances') }} as chances
    on spans.span_id = chances.span_id and spans.object_key = chances.object_key
