-- One row per status or edge.
select
    process,
    from_status,
    to_status,
    moved_count,
    open_count,
    p10_seconds,
    p50_seconds,
    p85_seconds,
    p90_seconds,
    p95_seconds
from {{ source('inferred', 'wait_quantiles') }}
