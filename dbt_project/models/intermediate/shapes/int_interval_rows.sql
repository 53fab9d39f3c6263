-- The intervals shape as events: one for each start, and a delete where nothing follows an end.
-- Extracts that overlap hold an interval both open and closed. Its earliest end is the true one.
with source_rows as (
    select
        *,
        min(end_at)
            over (partition by process, object_id, status, event_at, rejection_reason)
            as closed_at
    from {{ ref('int_source_rows') }}
    where {{ is_shape('intervals') }}
),

ends as (
    select
        *,
        coalesce(end_at, closed_at, cast('9999-12-31' as timestamp)) as until_at
    from source_rows
),

neighbours as (
    select
        *,
        max(until_at) over (
            partition by process, object_id, rejection_reason
            order by event_at, until_at, status, row_id
            rows between unbounded preceding and 1 preceding
        ) as taken_until_at,
        row_number() over (
            partition by process, object_id, rejection_reason, event_at, until_at, status
            order by row_id
        ) as copy_number
    from ends
),

-- Copies of an interval share the verdict on the first.
judged as (
    select
        *,
        coalesce(rejection_reason, case
            when bool_or(copy_number = 1 and event_at < taken_until_at) over (
                partition by process, object_id, event_at, until_at, status
            ) then 'overlaps an earlier interval'
        end) as reason
    from neighbours
),

followed as (
    select
        *,
        {{ seconds_between(
            'until_at',
            'lead(event_at) over (partition by process, object_id order by event_at, until_at, row_id)'
        ) }} as hole_seconds
    from judged
    where reason is null and copy_number = 1
)

select {{ row_columns('judged', {
    'rejection_reason': 'judged.reason',
    'order_text': 'coalesce(judged.order_text, ' ~ as_text('judged.until_at') ~ ')',
}) }}
from judged
union all
select {{ row_columns('followed', implied_delete('followed', 'followed.until_at')) }}
from followed
cross join {{ ref('stg_run') }} as run
-- Some systems end an interval a moment before the next, or on the day before it.
where
    not followed.is_deleted
    and followed.until_at <= run.started_at
    and coalesce(followed.hole_seconds > 1 and followed.hole_seconds != 86400, true)
