-- One row per source row, with the reason if it cannot be used.
with events as (
    select * from {{ source('raw', 'events') }}
)

select
    *,
    case
        when has_extra_fields then 'more fields than the header'
        when object_id is null then 'no id'
        when status is null then 'no status'
        when event_at is null and time_text is null then 'no time'
        when event_at is null then 'unreadable time'
    end as rejection_reason
from events
