-- One row per object and time, for processes with ties that only other objects can settle.
-- A status is null where the moment holds several, and '' before the first and after the last.
with unsettled as (
    select distinct tied.process
    from {{ ref('int_tied_events') }} as tied
    left join {{ ref('int_ties_by_chain') }} as chained on tied.row_id = chained.row_id
    where tied.is_undecided and tied.file_position = 0 and chained.row_id is null
),

moments as (
    select
        events.process,
        events.object_id,
        events.event_at,
        case when min(events.status) = max(events.status) then min(events.status) end as status
    from {{ ref('stg_events') }} as events
    inner join unsettled on events.process = unsettled.process
    group by events.process, events.object_id, events.event_at
)

select
    *,
    lag(status, 1, '') over in_time as status_before,
    lead(status, 1, '') over in_time as status_after,
    percent_rank() over in_time as progress
from moments
window in_time as (partition by process, object_id order by event_at)
