-- One row per past cut-off, horizon, metric and model.
select
    process,
    cutoff_at,
    horizon_days,
    metric,
    model,
    value,
    case_count
from {{ source('inferred', 'backtests') }}
