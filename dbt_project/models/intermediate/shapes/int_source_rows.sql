-- One row per source row, with the reason if it cannot be used in any shape. A bad end or creation
-- time is ignored, and the row still counts. So is the time of a live table, which needs none.
{{ config(materialized='view') }}

with judged as (
    select
        checked.*,
        faults.fault,
        coalesce(strays.is_created_stray or checked.created_at < {{ earliest_time() }}, false)
            as is_created_ignored,
        coalesce(strays.is_event_stray or checked.event_at < {{ earliest_time() }}, false)
            as is_time_stray,
        case
            when lower(checked.end_text) not in ('null', 'none', 'na', 'nat', 'infinity', '-')
                then 'cannot be read'
            when strays.is_end_stray then 'is far from all other times'
            when checked.end_at < checked.event_at and strays.is_event_stray is not true
                then 'is before the start'
        end as end_fault
    from {{ ref('int_checked_rows') }} as checked
    left join {{ ref('int_row_faults') }} as faults on checked.row_id = faults.row_id
    left join {{ ref('int_stray_times') }} as strays on checked.row_id = strays.row_id
)

select
    {{ all_but(['event_at', 'created_at', 'end_at', 'row_fault', 'fault']) }},
    end_at as stated_end_at,
    case when not (is_time_stray and {{ is_shape('current') }}) then event_at end as event_at,
    case when not is_created_ignored then created_at end as created_at,
    case when end_fault is null then end_at end as end_at,
    coalesce(fault, case
        when is_time_stray and not {{ is_shape('current') }} then 'a time far from all others'
    end) as rejection_reason
from judged
