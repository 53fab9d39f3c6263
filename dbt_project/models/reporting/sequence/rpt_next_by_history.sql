-- One row per history that was seen and next status of at least half a percent, as known on
-- entering the last status.
select
    process,
    history,
    status,
    next_status,
    probability,
    history_count
from {{ source('inferred', 'next_by_history') }}
