-- One row per process: how far back its log reaches, and where its latest period starts.
{# Unless drift_days is set, the latest period is at most a quarter of the log, so that most of the
   log is left to compare it with. #}
{% set periods_in_log = 4 %}
{# It is whole weeks where the log allows, so that both periods have the same mix of weekdays. #}
{% set period_days = [28, 7] %}

with extents as (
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

periods as (
    select
        *,
        case
            when {{ var('drift_days', 0) }} > 0 then 86400 * {{ var('drift_days', 0) }}
            {% for days in period_days %}
                when history_seconds >= 86400 * {{ periods_in_log * days }} then 86400 * {{ days }}
            {% endfor %}
            else history_seconds / {{ periods_in_log }}
        end as latest_seconds
    from extents
)

select
    process,
    as_of,
    started_at,
    object_count,
    history_seconds,
    {{ add_seconds('as_of', '-latest_seconds') }} as latest_start_at
from periods
