-- One row per status and period: how many spells kept to the limit. A spell counts on the day that
-- it ends in time or passes the limit, so open ones count as soon as they are late.
with daily as (
    select
        status_id,
        {{ local_date('coalesce(overdue_since_at, ended_at)') }} as day_date,
        count(*) - count(overdue_since_at) as met_count,
        count(overdue_since_at) as missed_count
    from {{ ref('int_spells') }}
    where is_measured
    group by status_id, day_date
)

select
    statuses.process,
    statuses.status,
    calendar.grain,
    {{ to_utc('cast(calendar.period_start_date as timestamp)') }} as period_start_at,
    cast(sum(daily.met_count) as bigint) as met_count,
    cast(sum(daily.missed_count) as bigint) as missed_count,
    sum(daily.met_count) / sum(daily.met_count + daily.missed_count) as attainment
from daily
inner join {{ ref('int_statuses') }} as statuses on daily.status_id = statuses.status_id
inner join {{ ref('int_calendar') }} as calendar
    on statuses.process = calendar.process and daily.day_date = calendar.day_date
group by statuses.process, statuses.status, calendar.grain, calendar.period_start_date
