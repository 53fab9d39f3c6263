-- One row per earlier status forecast from this source, with what the source now says the status
-- held when the forecast was made and when it came due.
with past as (
    select
        stored.*,
        {{ add_seconds('stored.as_of', '86400 * stored.horizon_days') }} as due_at,
        coalesce(processes.process, stored.process) as present_process,
        coalesce(statuses.status, stored.status) as present_status,
        statuses.status_id,
        -- The truth has arrived only as far as the source has.
        case
            when run.shape = 'current' then run.as_of else least(run.as_of, run.source_latest_at)
        end as known_until_at
    from {{ ref('stg_past_forecasts') }} as stored
    inner join {{ ref('int_run') }} as run on stored.source_key = run.source_key
    left join {{ ref('int_processes') }} as processes
        on {{ status_key('stored.process') }} = {{ status_key('processes.process') }}
    left join {{ ref('int_status_counts') }} as statuses
        on
            processes.process = statuses.process
            and {{ status_key('stored.status') }} = {{ status_key('statuses.status') }}
),

due as (
    select * from past
    where due_at <= known_until_at
),

first_forecasts as (
    select
        status_id,
        min(as_of) as as_of
    from due
    group by status_id
),

-- Whatever happened before a status's first forecast is only a total, and needs no sorting.
stays as (
    select
        counted.status_id,
        greatest(counted.entered_at, first_forecasts.as_of) as entered_at,
        counted.left_at
    from {{ ref('int_counted_stays') }} as counted
    inner join first_forecasts on counted.status_id = first_forecasts.status_id
    where
        counted.entered_at is not null and coalesce(counted.left_at > first_forecasts.as_of, true)
),

changes as (
    {% for relation, moment, change in [
        ('stays', 'entered_at', 1), ('stays', 'left_at', -1), ('due', 'as_of', 0), ('due', 'due_at', 0)
    ] %}
        select
            status_id,
            {{ moment }} as changed_at,
            {{ change }} as change
        from {{ relation }}
        where {{ moment }} is not null
        {{ 'union all' if not loop.last }}
    {% endfor %}
),

running_counts as (
    select
        status_id,
        changed_at,
        cast(sum(sum(change)) over (partition by status_id order by changed_at) as bigint)
            as object_count
    from changes
    group by status_id, changed_at
)

select
    past.*,
    at_start.object_count as start_count,
    case when past.due_at <= past.known_until_at then at_end.object_count end as due_count
from past
left join running_counts as at_start
    on past.status_id = at_start.status_id and past.as_of = at_start.changed_at
left join running_counts as at_end
    on past.status_id = at_end.status_id and past.due_at = at_end.changed_at
