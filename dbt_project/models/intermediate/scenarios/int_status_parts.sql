-- One row per status and part that it plays: in a span, as a success, or in a scenario.
select
    process,
    span_id,
    status,
    role,
    case when role = 'scenario' then words end as written_as
from {{ ref('int_named_statuses') }}
where role in ('from', 'success', 'scenario')
union all
select
    process,
    span_id,
    status,
    role,
    null as written_as
from {{ ref('int_span_statuses') }}
