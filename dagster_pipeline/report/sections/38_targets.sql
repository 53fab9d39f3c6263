-- name: spans
select * exclude (process) from rpt_spans where process = $process order by span_number;

-- name: at_risk
select
    spans.span,
    spans.object_id,
    objects.status,
    objects.actor,
    spans.target,
    spans.due_at,
    spans.breach_probability,
    count(*) over () as total
from rpt_object_spans as spans
left join rpt_objects as objects using (process, object_id)
where spans.process = $process and spans.is_at_risk
order by spans.due_at, spans.object_id, spans.span
limit $list_rows;
