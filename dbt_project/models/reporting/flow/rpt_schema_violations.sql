-- One row per transition that the declared schema does not allow.
select
    transitions.process,
    transitions.object_id,
    transitions.step,
    transitions.from_status,
    transitions.to_status,
    transitions.changed_at,
    transitions.actor,
    flow.is_real
from {{ ref('fct_edges') }} as edges
inner join {{ source('inferred', 'flow_edges') }} as flow
    on
        edges.process = flow.process
        and edges.from_status = flow.from_status
        and edges.to_status = flow.to_status
inner join {{ ref('fct_transitions') }} as transitions
    on
        edges.process = transitions.process
        and edges.from_status = transitions.from_status
        and edges.to_status = transitions.to_status
where not edges.is_declared
