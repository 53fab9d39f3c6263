-- One row per status forecast made from this source, from the latest run for its as_of.
with forecasts as (
    select
        *,
        row_number()
            over (partition by process, as_of, status, horizon_days order by started_at desc)
            as recency_rank
    from {{ ref('hist_forecast_record') }}
    where source_key = (select run.source_key from {{ ref('int_run') }} as run)
)

select
    process,
    as_of,
    status,
    horizon_days,
    object_count,
    object_count_low,
    object_count_high,
    current_count,
    actual_count,
    actual_count between object_count_low and object_count_high as is_covered
from forecasts
where recency_rank = 1
