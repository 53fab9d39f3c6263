-- One row per observed edge, real or not.
select
    process,
    from_status,
    to_status,
    transition_count,
    real_probability,
    is_real,
    expected_noise_count,
    share,
    share_low,
    share_high
from {{ source('inferred', 'flow_edges') }}
