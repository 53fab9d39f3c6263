-- One row per object and time, for processes with ties that only other objects can settle.
-- A status is null where the moment holds several, and 0 before the first and after the last.
{{ may_read(['int_ties_by_chain']) }}

with unsettled as (
    select distinct tied.process_id
    from {{ ref('int_tied_events') }} as tied
    {% if var('has_from', true) %}
        left join {{ ref('int_ties_by_chain') }} as chained on tied.row_id = chained.row_id
    {% endif %}
    where
        tied.is_undecided and tied.file_position = 0
        {% if var('has_from', true) %}and chained.row_id is null{% endif %}
),

moments as (
    select
        events.process_id,
        events.object_id,
        events.event_at,
        min(events.row_id) as tie_id,
        case when min(events.status_id) = max(events.status_id) then min(events.status_id) end
            as status_id
    from {{ ref('int_events') }} as events
    inner join unsettled on events.process_id = unsettled.process_id
    group by events.process_id, events.object_id, events.event_at
)

select
    tie_id,
    status_id,
    lag(status_id, 1, 0) over in_time as id_before,
    lead(status_id, 1, 0) over in_time as id_after,
    percent_rank() over in_time as progress
from moments
window in_time as (partition by process_id, object_id order by event_at)
