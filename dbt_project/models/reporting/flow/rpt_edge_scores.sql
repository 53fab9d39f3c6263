-- One row per edge and method.
select
    process,
    from_status,
    to_status,
    method,
    probability,
    is_kept,
    result
from {{ source('inferred', 'threshold_scores') }}
union all
select
    process,
    from_status,
    to_status,
    method,
    probability,
    is_kept,
    result
from {{ source('inferred', 'noise_scores') }}
