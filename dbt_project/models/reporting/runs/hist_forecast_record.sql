-- One row per status forecast ever made. What came true is counted again at every run that can.
-- A run can if the source still shows the counts that the forecast started from. Otherwise old
-- objects have been dropped from the export, or statuses merged, and only a status that this has
-- not touched may have an empty count filled.
{# The counts may differ by this share, which allows for rows that arrived late. #}
{% set tolerance = 0.1 %}

with past as (
    select
        *,
        count(status_id) over same_forecast = count(*) over same_forecast
        and sum(abs(start_count - current_count)) over same_forecast
        <= {{ tolerance }} * sum(current_count) over same_forecast as is_reproduced
    from {{ ref('int_past_forecasts') }}
    window same_forecast as (partition by run_id, process, horizon_days)
)

select
    run_id,
    started_at,
    source_key,
    history_started_at,
    present_process as process,
    as_of,
    present_status as status,
    horizon_days,
    object_count,
    object_count_low,
    object_count_high,
    current_count,
    coalesce(
        case when is_reproduced then due_count end,
        actual_count,
        case when start_count = current_count then due_count end
    ) as actual_count
from past
union all
select stored.*
from {{ ref('stg_past_forecasts') }} as stored
inner join {{ ref('int_run') }} as run on stored.source_key != run.source_key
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
    null as actual_count
from {{ ref('rpt_status_forecasts') }} as forecasts
inner join {{ ref('rpt_statuses') }} as statuses
    on forecasts.process = statuses.process and forecasts.status = statuses.status
inner join {{ ref('int_processes') }} as processes on forecasts.process = processes.process
cross join {{ ref('int_run') }} as run
where forecasts.includes_arrivals
