-- One row per status and period, and per status and whole day or week of such periods.
select
    process,
    status,
    grain,
    {{ to_utc('local_start_at') }} as period_start_at,
    local_start_at,
    is_whole_cycle,
    entry_count,
    expected_count,
    surprise,
    is_anomaly
from {{ source('inferred', 'volume_scores') }}
-- Not the hour that a clock change skips.
where grain != 'hour' or {{ to_local(to_utc('local_start_at')) }} = local_start_at
