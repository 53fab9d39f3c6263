-- One row per status forecast ever made, with the count that came true once it is due.
with past as (
    select
        stored.*,
        {{ add_seconds('stored.as_of', '86400 * stored.horizon_days') }} as due_at,
        -- A renamed export of the same history starts at the same moment.
        coalesce(
            stored.source_key = run.source_key or stored.history_started_at = processes.started_at,
            false
        )
            as is_comparable
    from {{ source('raw', 'past_forecasts') }} as stored
    cross join {{ ref('stg_run') }} as run
    left join {{ ref('int_processes') }} as processes on stored.process = processes.process
),

due as (
    select distinct
        past.process,
        past.status,
        statuses.status_id,
        past.due_at
    from past
    inner join {{ ref('int_status_counts') }} as statuses
        on past.process = statuses.process and past.status = statuses.status
    cross join {{ ref('stg_run') }} as run
    -- The truth has arrived only as far as the source has.
    where
        past.actual_count is null and past.is_comparable
        and past.due_at
        <= case
            when run.shape = 'current' then run.as_of else least(run.as_of, run.source_latest_at)
        end
),

actuals as (
    select
        due.process,
        due.status,
        due.due_at,
        count(
            case
                when
                    stays.entered_at <= due.due_at and coalesce(stays.left_at > due.due_at, true)
                    then 1
            end
        )
            as actual_count
    from due
    left join {{ ref('int_counted_stays') }} as stays on due.status_id = stays.status_id
    group by due.process, due.status, due.due_at
)

select
    past.run_id,
    past.started_at,
    past.source_key,
    past.history_started_at,
    past.process,
    past.as_of,
    past.status,
    past.horizon_days,
    past.object_count,
    past.object_count_low,
    past.object_count_high,
    past.current_count,
    coalesce(past.actual_count, actuals.actual_count) as actual_count,
    past.is_comparable
from past
left join actuals
    on
        past.process = actuals.process
        and past.status = actuals.status
        and past.due_at = actuals.due_at
        and past.is_comparable
union all
select
    run.run_id,
    run.started_at,
    run.source_key,
    processes.started_at as history_started_at,
    forecasts.process,
    run.as_of,
    forecasts.status,
    forecasts.horizon_days,
    forecasts.object_count,
    forecasts.object_count_low,
    forecasts.object_count_high,
    statuses.current_count,
    null as actual_count,
    true as is_comparable
from {{ ref('rpt_status_forecasts') }} as forecasts
inner join {{ ref('rpt_statuses') }} as statuses
    on forecasts.process = statuses.process and forecasts.status = statuses.status
inner join {{ ref('int_processes') }} as processes on forecasts.process = processes.process
cross join {{ ref('stg_run') }} as run
where forecasts.includes_arrivals
