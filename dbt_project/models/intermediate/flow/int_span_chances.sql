-- One row per open span, with its chances of getting to its end and of missing its target.
{# At risk means likelier than not to miss. #}
{% set risk_bar = 0.5 %}

select
    spans.span_id,
    spans.object_key,
    cells.reach_probability,
    cells.breach_probability,
    cells.meet_probability,
    cells.breach_probability > {{ risk_bar }} as is_at_risk
from {{ ref('int_open_spans') }} as spans
inner join {{ source('inferred', 'cell_span_chances') }} as cells
    on
        spans.process = cells.process
        and spans.span_id = cells.span_id
        and spans.cell_id = cells.cell_id
        and spans.is_working_time = cells.is_working_time
        and spans.spare_bin = cells.spare_bin
