-- One row per edge, method and grid point.
select
    process,
    from_status,
    to_status,
    method,
    p,
    posterior,
    density
from {{ source('inferred', 'threshold_posteriors') }}
union all
select
    process,
    from_status,
    to_status,
    method,
    p,
    posterior,
    density
from {{ source('inferred', 'noise_posteriors') }}
