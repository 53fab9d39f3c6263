-- One row per edge and horizon, without and with new arrivals.
select
    process,
    from_status,
    to_status,
    horizon_days,
    includes_arrivals,
    transition_count,
    transition_count_low,
    transition_count_high,
    weight,
    weight_low,
    weight_high,
    is_beyond_history
from {{ source('inferred', 'edge_forecasts') }}
