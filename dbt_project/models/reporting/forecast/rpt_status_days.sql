-- One row per status and day: the objects in it at the day's end, running on into the forecast.
with changes as (
    select
        status_id,
        {{ local_date('entered_at') }} as day_date,
        1 as change
    from {{ ref('int_counted_stays') }}
    union all
    select
        status_id,
        {{ local_date('left_at') }} as day_date,
        -1 as change
    from {{ ref('int_counted_stays') }}
),

daily as (
    select
        status_id,
        day_date,
        sum(change) as change
    from changes
    group by status_id, day_date
)

select
    statuses.process,
    statuses.status,
    days.day_date,
    cast(sum(coalesce(daily.change, 0)) over (
        partition by statuses.process, statuses.status order by days.day_date
    ) as double) as object_count,
    cast(null as double) as object_count_low,
    cast(null as double) as object_count_high,
    false as is_forecast
from {{ ref('int_status_counts') }} as statuses
inner join {{ ref('int_days') }} as days on statuses.process = days.process
left join daily on statuses.status_id = daily.status_id and days.day_date = daily.day_date
union all
select
    forecasts.process,
    forecasts.status,
    {{ local_date('run.as_of') }} + cast(forecasts.horizon_days as integer) as day_date,
    forecasts.object_count,
    forecasts.object_count_low,
    forecasts.object_count_high,
    true as is_forecast
from {{ source('inferred', 'daily_forecasts') }} as forecasts
cross join {{ ref('int_run') }} as run
