-- One row per hidden phase and status.
select
    process,
    phase,
    status,
    probability
from {{ source('inferred', 'phases') }}
