-- One row per source row of the activities shape, with what it does to its activity. `step` is one of
-- those in the macro lifecycle_step, `delete`, or `whole` for a row that holds both start and end.
{{ config(materialized='ephemeral') }}

{# How data frames and databases write an empty cell. #}
{% set empty_texts = "('null', 'none', 'na', 'nat', 'nan', '-')" %}

with source_rows as (
    select
        *,
        {{ status_key('process') }} as process_key,
        {{ status_key('status') }} as activity_key,
        case when lower(lifecycle) not in {{ empty_texts }} then lifecycle end as lifecycle_word,
        case when end_at >= {{ earliest_time() }} then end_at end as ended_at,
        event_at is null and coalesce(lower(time_text) in {{ empty_texts }}, true) as has_no_start
    from {{ ref('int_source_rows') }}
    where {{ is_shape('activities') }}
),

timed as (
    select
        *,
        case when has_no_start then ended_at else event_at end as step_at,
        {{ lifecycle_step('lifecycle_word') }} as stated_step,
        -- An activity that has an end on none of its rows, such as Closed, takes no time.
        count(ended_at) over (partition by activity_key) > 0 as has_ends
    from source_rows
),

steps as (
    select
        *,
        case
            when is_deleted then 'delete'
            when stated_step = 'abort_object' then stated_step
            when ended_at > step_at then 'whole'
            when lifecycle_word is not null then stated_step
            when ended_at is null and has_ends then 'whole'
            else 'complete'
        end as step
    from timed
)

select
    *,
    case
        when
            rejection_reason is not null
            and rejection_reason != 'end before start'
            and not (rejection_reason in ('no time', 'unreadable time') and step_at is not null)
            then rejection_reason
        when step is null then 'a lifecycle value other than start, complete and the like'
    end as reason
from steps
