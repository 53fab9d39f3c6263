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
        {{ local_date('finished_at') }} as finished_date,
        case when finished_at is null then {{ local_date('deleted_at') }} end as deleted_date
    from {{ ref('rpt_objects') }}
),

changes as (
    select
        process,
        started_date as day_date,
        1 as arrived_count,
        0 as deleted_count
    from objects
    union all
    select
        process,
        deleted_date as day_date,
        0 as arrived_count,
        1 as deleted_count
    from objects
    where deleted_date is not null
),

daily as (
    select
        process,
        day_date,
        sum(arrived_count) as arrived_count,
        sum(deleted_count) as deleted_count
    from changes
    group by process, day_date
),

periods as (
    select
        calendar.process,
        calendar.grain,
        calendar.period_start_date,
        cast(coalesce(sum(daily.arrived_count), 0) as bigint) as arrived_count,
        cast(coalesce(sum(daily.deleted_count), 0) as bigint) as deleted_count,
        bool_or(
            calendar.day_date = calendar.last_date
            or calendar.period_start_date < calendar.first_date
        )
            as is_partial
    from calendar
    left join daily
        on calendar.process = daily.process and calendar.day_date = daily.day_date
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
    inner join
        objects
        on calendar.process = objects.process and calendar.day_date = objects.finished_date
    group by calendar.process, calendar.grain, calendar.period_start_date
)

select
    periods.process,
    periods.grain,
    {{ to_utc('cast(periods.period_start_date as timestamp)') }} as period_start_at,
    periods.period_start_date,
    periods.arrived_count,
    coalesce(finishes.finished_count, 0) as finished_count,
    cast(
        sum(periods.arrived_count - periods.deleted_count - coalesce(finishes.finished_count, 0))
            over (
                partition by periods.process, periods.grain order by periods.period_start_date
            )
        as bigint
    ) as backlog_count,
    periods.deleted_count,
    finishes.finished_weight,
    finishes.cycle_p50_seconds,
    finishes.cycle_p85_seconds,
    periods.is_partial
from periods
left join finishes
    on
        periods.process = finishes.process
        and periods.grain = finishes.grain
        and periods.period_start_date = finishes.period_start_date
