-- One row per object and milestone that it has reached, from the newest of its rows that has it.
-- Of rows that are otherwise equally new, one whose status has ended is the newer.
with cells as (
    select
        filled.*,
        statuses.says_broken_off or statuses.says_done or statuses.is_declared_terminal as has_ended
    from {{ ref('int_milestone_cells') }} as filled
    left join {{ ref('int_milestone_names') }} as statuses
        on filled.status = statuses.spelling and statuses.milestone_number is null
    where filled.cell_at is not null
),

ranked as (
    select
        *,
        row_number() over newest_first as age_rank,
        first_value(status) over newest_first as todays_status,
        first_value(is_deleted) over newest_first as is_deleted_today,
        first_value(updated_at) over newest_first as last_updated_at,
        first_value(row_reach) over newest_first as todays_reach
    from cells
    window newest_first as (
        partition by process, object_id
        order by
            updated_at desc nulls last, row_latest_at desc, time_count desc,
            has_ended desc nulls last, row_id desc, milestone_number asc
    )
),

-- A row that was updated later and reaches less far takes back a milestone, as reopening does.
standing as (
    select
        *,
        {{ to_source_zone('cell_at') }} as local_at,
        row_number() over (partition by process, object_id, milestone_number order by age_rank)
            as copy_number
    from ranked
    where not coalesce(updated_at < last_updated_at and milestone_number > todays_reach, false)
)

select
    *,
    -- A date without a clock is no earlier than the milestones before it on that day.
    case
        when local_at = date_trunc('day', local_at)
            then max(cell_at) over (
                partition by process, object_id, cast(local_at as date) order by milestone_number
            )
        else cell_at
    end as reached_at
from standing
where copy_number = 1
