-- One row per interval's start, and one per delete that an end implies when nothing follows it.
{# Some tools end an interval up to a second, or exactly a day, before the next begins. The two then
   count as touching. #}
{% set moment_seconds, day_seconds = 1, 86400 %}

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
        ) as covered_until_at,
        row_number() over (
            partition by process, object_id, rejection_reason, event_at, until_at, status
            order by row_id
        ) as copy_number
    from ends
),

-- Copies of an interval share the verdict on the first.
intervals as (
    select
        *,
        coalesce(rejection_reason, case
            when bool_or(copy_number = 1 and event_at < covered_until_at) over (
                partition by process, object_id, event_at, until_at, status
            ) then 'overlaps an earlier interval'
        end) as reason
    from neighbours
),

usable as (
    select
        *,
        {{ seconds_between(
            'until_at',
            'lead(event_at) over (partition by process, object_id order by event_at, until_at, row_id)'
        ) }} as hole_seconds
    from intervals
    where reason is null and copy_number = 1
)

select {{ row_columns('intervals', {
    'rejection_reason': 'intervals.reason',
    'order_text': 'coalesce(intervals.order_text, ' ~ as_text('intervals.until_at') ~ ')',
}) }}
from intervals
union all
select {{ row_columns('usable', implied_delete('usable', 'usable.until_at')) }}
from usable
cross join {{ ref('stg_run') }} as run
where
    not usable.is_deleted
    and usable.until_at <= run.started_at
    and coalesce(
        usable.hole_seconds > {{ moment_seconds }} and usable.hole_seconds != {{ day_seconds }},
        true
    )
