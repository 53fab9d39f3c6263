-- One row per total and coming day, without and with new arrivals.
select
    process,
    measure,
    horizon_days,
    includes_arrivals,
    object_count,
    object_count_low,
    object_count_high,
    weight,
    weight_low,
    weight_high,
    is_beyond_history
from {{ source('inferred', 'total_forecasts') }}
