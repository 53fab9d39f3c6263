-- name: status_days
-- One row per status: a count for each past day, and [days, mean, low, high] for each day ahead.
with shown as (
    select status, waiting_seconds from rpt_statuses
    where process = $process and not is_terminal
    order by waiting_seconds desc, status asc
    limit 12
)

select
    status,
    min(day_date) as first_date,
    list(object_count order by day_date) filter (where not is_forecast) as history,
    list(
        [cast(day_date - first_day as double), object_count, object_count_low, object_count_high]
        order by day_date
    ) filter (where is_forecast) as ahead
from (
    select *, min(day_date) over () as first_day
    from rpt_status_days
    where process = $process and day_date > (select cast(as_of as date) - 120 from rpt_runs)
)
inner join shown using (status)
group by status, waiting_seconds
order by waiting_seconds desc, status asc;

-- name: totals_ahead
-- One row for each of the run's horizons. A total is [mean, low, high].
with totals as (
    select *, [object_count, object_count_low, object_count_high] as forecast
    from rpt_total_forecasts
    semi join rpt_status_forecasts using (process, horizon_days)
    where process = $process
)

select
    horizon_days,
    any_value(forecast) filter (measure = 'finished' and not includes_arrivals) as open_finished,
    any_value(forecast) filter (measure = 'arrived' and includes_arrivals) as arrived,
    any_value(forecast) filter (measure = 'finished' and includes_arrivals) as finished,
    any_value(forecast) filter (measure = 'backlog' and includes_arrivals) as backlog,
    bool_or(is_beyond_history) as is_beyond_history
from totals
group by horizon_days
order by horizon_days;

-- name: backlog_dates
select * exclude (process) from rpt_backlog_dates where process = $process order by done_share;

-- name: weeks
select period_start_date, arrived_count, finished_count, cycle_p50_seconds, cycle_p85_seconds
from rpt_periods
where process = $process and grain = 'week' and not is_partial
order by period_start_date desc
limit 156;

-- name: backtests
select
    horizon_days,
    metric,
    model,
    sum(value * case_count) / sum(case_count) as value
from rpt_backtests
where process = $process and horizon_days is not null
group by horizon_days, metric, model
order by horizon_days, metric, model;
