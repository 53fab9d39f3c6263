-- One row per stay outside the paused statuses, with the time that it used of its status's limit.
{{ config(materialized='view') }}

with limits as (
    select
        chosen.*,
        statuses.status_id
    from {{ ref('int_limits') }} as chosen
    inner join {{ ref('int_statuses') }} as statuses
        on chosen.process = statuses.process and chosen.status = statuses.status
    where not chosen.is_paused
),

stays as (
    select
        limits.process,
        fct.object_key,
        fct.step,
        fct.status_id,
        fct.entered_at,
        fct.left_at,
        -- A default limit is met nine times in ten by construction, so it measures nothing.
        limits.declared_limit is not null
        and fct.is_start_known and (fct.next_id is not null or fct.left_at is null) as is_measured,
        limits.limit_seconds,
        limits.is_working_time,
        coalesce(fct.left_at, run.as_of) as until_at,
        -- Days are looked up only for the limits that need them.
        case when limits.is_working_time then {{ to_local('fct.entered_at') }} end
            as local_entered_at,
        case when limits.is_working_time then {{ to_local('coalesce(fct.left_at, run.as_of)') }} end
            as local_until_at
    from {{ ref('int_keyed_stays') }} as fct
    inner join limits on fct.status_id = limits.status_id
    cross join {{ ref('int_run') }} as run
),

read_off as (
    select
        stays.*,
        first_day.seconds_before
        + first_day.pace * {{ seconds_between('first_day.midnight', 'stays.local_entered_at') }}
            as first_reading,
        last_day.seconds_before
        + last_day.pace * {{ seconds_between('last_day.midnight', 'stays.local_until_at') }}
            as last_reading
    from stays
    left join {{ ref('int_working_days') }} as first_day
        on
            stays.process = first_day.process
            and cast(stays.local_entered_at as date) = first_day.day_date
    left join {{ ref('int_working_days') }} as last_day
        on
            stays.process = last_day.process
            and cast(stays.local_until_at as date) = last_day.day_date
)

select
    process,
    object_key,
    step,
    status_id,
    entered_at,
    left_at,
    is_measured,
    limit_seconds,
    first_reading,
    coalesce(last_reading - first_reading, {{ seconds_between('entered_at', 'until_at') }})
        as used_seconds
from read_off
