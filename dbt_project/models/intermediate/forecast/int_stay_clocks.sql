-- One row per stay outside the paused statuses, with the time that it used of its status's limit.
{{ config(materialized='view') }}

with limits as (
    select
        status_limits.*,
        statuses.status_id
    from {{ ref('int_limits') }} as status_limits
    inner join {{ ref('int_statuses') }} as statuses
        on status_limits.process = statuses.process and status_limits.status = statuses.status
    where not status_limits.is_paused
),

stays as (
    select
        limits.process,
        keyed.object_key,
        keyed.step,
        keyed.status_id,
        keyed.entered_at,
        keyed.left_at,
        -- A default limit is met nine times in ten by construction, so it measures nothing.
        limits.declared_limit is not null
        and keyed.is_start_known
        and (keyed.next_id is not null or keyed.left_at is null) as is_measured,
        limits.limit_seconds,
        limits.is_working_time,
        coalesce(keyed.left_at, run.as_of) as until_at,
        -- Days are looked up only for the limits that need them.
        case when limits.is_working_time then {{ to_local('keyed.entered_at') }} end
            as local_entered_at,
        case
            when limits.is_working_time then {{ to_local('coalesce(keyed.left_at, run.as_of)') }}
        end as local_until_at
    from {{ ref('int_keyed_stays') }} as keyed
    inner join limits on keyed.status_id = limits.status_id
    cross join {{ ref('int_run') }} as run
),

-- A reading is the working time that has passed since the process's first day.
readings as (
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
from readings
