-- One row per status and horizon, without and with new arrivals.
select
    process,
    status,
    horizon_days,
    includes_arrivals,
    object_count,
    object_count_low,
    object_count_high,
    weight,
    weight_low,
    weight_high,
    is_beyond_history
from {{ source('inferred', 'status_forecasts') }}
