-- One row per process.
select
    process,
    substitution_rate,
    insertion_rate,
    skip_rate,
    noise_share
from {{ source('inferred', 'noise_rates') }}
