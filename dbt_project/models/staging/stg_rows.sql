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
        -- Two stray quotes make one field of all the lines between them.
        when instr(object_id || status, chr(10)) > 0 then 'a line break in its id or status'
        when event_at is null and time_text is null then 'no time'
        when event_at is null then 'unreadable time'
    end as rejection_reason
from events
