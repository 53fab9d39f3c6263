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
        coalesce(keyed.left_at, run.as_of) as until_at
    from {{ ref('int_keyed_stays') }} as keyed
    inner join limits on keyed.status_id = limits.status_id
    cross join {{ ref('int_run') }} as run
),

readings as (
    select
        stays.*,
        {{ reading_at('first_piece', 'stays.entered_at', 'stays.entered_at') }} as first_reading,
        {{ reading_at('last_piece', 'stays.until_at', 'stays.entered_at') }} as last_reading
    from stays
    {{ join_piece_at('first_piece', 'stays.entered_at', 'stays.is_working_time') }}
    {{ join_piece_at('last_piece', 'stays.until_at', 'stays.is_working_time') }}
)

select
    object_key,
    step,
    status_id,
    entered_at,
    left_at,
    is_measured,
    limit_seconds,
    is_working_time,
    first_reading,
    round(last_reading - first_reading, 6) as used_seconds
from readings
