-- One row per source row, with what is wrong with it as far as that row alone can tell.
{{ config(materialized='view') }}

{{ may_read(['int_milestone_rows']) }}

with events as (
    {% if var('shape', 'events') == 'milestones' %}
        select * from {{ ref('int_milestone_rows') }}
        where left_out_as is null
    {% else %}
        select * from {{ ref('stg_events') }}
    {% endif %}
)

select
    *,
    case
        when has_extra_fields then 'more fields than the header'
        when object_id is null then 'no id'
        when status is null then 'no status'
        -- Two stray quotes make one field of all the lines between them.
        when instr(object_id, chr(10)) + instr(status, chr(10)) > 0
            then 'a line break in its id or status'
        when {{ is_shape('current') }} then null
        when event_at is null and time_text is null then 'no time'
        when event_at is null then 'unreadable time'
        when event_at < {{ earliest_time() }} then 'a time before 1900'
    end as row_fault
from events
