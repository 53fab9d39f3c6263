-- One row per network that the p1 model was fitted on.
select
    process,
    community,
    actor_count,
    edge_count,
    density,
    density_low,
    density_high,
    reciprocity,
    reciprocity_low,
    reciprocity_high
from {{ source('inferred', 'handoff_models') }}
