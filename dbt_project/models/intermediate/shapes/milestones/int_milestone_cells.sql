-- One row per filled milestone cell. A row without one, or without a sound id, is kept as slot 0.
{{ config(materialized='ephemeral') }}

with slotted as (
    select
        {% for column in ['row_id', 'row_hash', 'status', 'is_deleted'] + passed_on_columns() %}
            events.{{ column }},
        {% endfor %}
        {{ reached_at('events.event_at') }} as updated_at,
        events.object_id is not null and not events.has_extra_fields as is_sound,
        slots.milestone_number,
        {{ slot_value('events', 'at', 'timestamp') }} as written_at,
        {{ slot_value('events', 'text') }} as written_text
    from {{ ref('stg_events') }} as events
    cross join {{ milestone_slots() }}  -- noqa: AL05, ST11
    left join {{ ref('int_milestone_names') }} as statuses
        on events.status = statuses.spelling and statuses.milestone_number is null
    where
        {{ is_shape('milestones') }}
        -- While a deal is still being worked on, its close date is only a plan.
        and not (
            coalesce(statuses.is_declared_working, false)
            and slots.milestone_number = {{ var('milestone_count', 0) }}
        )
),

cells as (
    select
        *,
        case when is_sound then {{ reached_at('written_at') }} end as cell_at,
        case when is_sound then {{ unreadable_text('written_text') }} end as cell_text
    from slotted
    where milestone_number = 0 or written_at is not null or written_text is not null
),

with_rows as (
    select
        *,
        count(cell_at) over same_row as time_count,
        count(cell_text) over same_row as text_count,
        max(cell_at) over same_row as row_latest_at,
        max(case when cell_at is not null then milestone_number end) over same_row as row_reach
    from cells
    window same_row as (partition by row_id)
)

select * from with_rows
where cell_at is not null or cell_text is not null or time_count + text_count + milestone_number = 0
