-- One row per declared edge that no object took.
select
    declared.process,
    declared.from_status,
    declared.to_status
from {{ ref('int_schema_edges') }} as declared
left join {{ ref('fct_edges') }} as edges
    on
        declared.process = edges.process
        and declared.from_status = edges.from_status
        and declared.to_status = edges.to_status
where edges.process is null
