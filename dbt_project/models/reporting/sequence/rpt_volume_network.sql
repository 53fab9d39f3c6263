-- The network from seasonal slots to levels of each status's entries.
select
    process,
    status,
    slot,
    level,
    from_count,
    to_count,
    probability
from {{ source('inferred', 'volume_network') }}
