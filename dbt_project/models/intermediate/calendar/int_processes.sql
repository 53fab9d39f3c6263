-- One row per process: how far back its history reaches, and where its latest period starts.
with spans as (
    select
        statuses.process,
        run.as_of,
        min(statuses.first_entered_at) as started_at,
        cast(sum(statuses.first_count) as bigint) as object_count,
        {{ seconds_between('min(statuses.first_entered_at)', 'run.as_of') }} as history_seconds
    from {{ ref('int_status_counts') }} as statuses
    cross join {{ ref('int_run') }} as run
    group by statuses.process, run.as_of
),

-- Whole weeks where the history allows, so that both periods have the same mix of weekdays.
periods as (
    select
        *,
        case
            when {{ var('drift_days', 0) }} > 0 then 86400 * {{ var('drift_days', 0) }}
            when history_seconds >= 86400 * 112 then 86400 * 28
            when history_seconds >= 86400 * 28 then 86400 * 7
            else history_seconds / 4
        end as latest_seconds
    from spans
)

select
    process,
    as_of,
    started_at,
    object_count,
    history_seconds,
    {{ add_seconds('as_of', '-latest_seconds') }} as latest_start_at
from periods
