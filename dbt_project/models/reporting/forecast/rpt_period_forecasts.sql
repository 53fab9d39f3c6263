-- One row per status and coming period.
select
    process,
    status,
    grain,
    periods_ahead,
    object_count
from {{ source('inferred', 'period_forecasts') }}
