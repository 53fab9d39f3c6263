-- One row per day, week and month, empty ones included.
with calendar as (
    select * from {{ ref('int_calendar') }}
),

objects as (
    select
        process,
        cycle_seconds,
        weight,
        {{ local_date('started_at') }} as started_date,
        {{ local_date('finished_at') }} as finished_date
    from {{ ref('rpt_objects') }}
),

daily_arrivals as (
    select
        process,
        started_date,
        count(*) as arrived_count
    from objects
    group by process, started_date
),

periods as (
    select
        calendar.process,
        calendar.grain,
        calendar.period_start_date,
        cast(coalesce(sum(daily_arrivals.arrived_count), 0) as bigint) as arrived_count,
        bool_or(calendar.day_date = calendar.last_date or calendar.period_start_date < calendar.first_date)
            as is_partial
    from calendar
    left join daily_arrivals
        on calendar.process = daily_arrivals.process and calendar.day_date = daily_arrivals.started_date
    group by calendar.process, calendar.grain, calendar.period_start_date
),

finishes as (
    select
        calendar.process,
        calendar.grain,
        calendar.period_start_date,
        count(*) as finished_count,
        sum(objects.weight) as finished_weight,
        {{ quantile('objects.cycle_seconds', 0.5) }} as cycle_p50_seconds,
        {{ quantile('objects.cycle_seconds', 0.85) }} as cycle_p85_seconds
    from calendar
    inner join objects on calendar.process = objects.process and calendar.day_date = objects.finished_date
    group by calendar.process, calendar.grain, calendar.period_start_date
)

select
    periods.process,
    periods.grain,
    {{ to_utc('cast(periods.period_start_date as timestamp)') }} as period_start_at,
    periods.period_start_date,
    periods.arrived_count,
    coalesce(finishes.finished_count, 0) as finished_count,
    cast(sum(periods.arrived_count - coalesce(finishes.finished_count, 0)) over (
        partition by periods.process, periods.grain order by periods.period_start_date
    ) as bigint) as backlog_count,
    finishes.finished_weight,
    finishes.cycle_p50_seconds,
    finishes.cycle_p85_seconds,
    periods.is_partial
from periods
left join finishes
    on periods.process = finishes.process and periods.grain = finishes.grain and periods.period_start_date = finishes.period_start_date
