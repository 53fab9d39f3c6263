-- One row per status or edge, and band of waiting time.
select
    process,
    from_status,
    to_status,
    from_seconds,
    to_seconds,
    moved_count,
    open_count,
    probability,
    survival
from {{ source('inferred', 'wait_bins') }}
