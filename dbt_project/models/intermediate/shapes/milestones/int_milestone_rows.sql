-- One row per filled milestone cell, and one per ending or delete that has no time of its own, in
-- the columns of stg_events. A row with a reason to be left out is here only to be counted.
{% set slot_count = milestone_numbers() | length + 1 %}

with closings as (
    select * from {{ ref('int_milestone_closings') }}
),

cell_rows as (
    select
        {% for column in passed_on_columns() %}
            cells.{{ column }},
        {% endfor %}
        cells.row_id as source_row_id,
        cells.row_hash as source_row_hash,
        cells.milestone_number as slot,
        milestones.spelling as status,
        {{ as_text('null') }} as from_status,
        coalesce(stages.reached_at, cells.cell_at) as event_at,
        cells.cell_text as time_text,
        false as is_deleted,
        coalesce(stages.is_ending, false) as is_ending,
        case
            when stages.is_misdated then 'misdated'
            when cells.cell_at is not null and stages.row_id is null then 'superseded'
        end as left_out_as,
        case
            when
                not closings.is_ending and closings.closing_status is null
                and closings.status_key != closings.milestone_key
                then closings.todays_status
        end as open_status
    from {{ ref('int_milestone_cells') }} as cells
    -- A row with no time at all is rejected under the first milestone's name.
    inner join {{ ref('int_milestone_names') }} as milestones
        on greatest(cells.milestone_number, 1) = milestones.milestone_number
    left join {{ ref('int_milestone_stages') }} as stages
        on cells.row_id = stages.row_id and cells.milestone_number = stages.milestone_number
    left join closings
        on cells.row_id = closings.row_id and cells.milestone_number = closings.milestone_number
),

-- An event that leaves the status that it enters opens a stay of unknown start.
closing_rows as (
    select
        {% for column in passed_on_columns() %}
            {{ column }},
        {% endfor %}
        row_id as source_row_id,
        row_hash as source_row_hash,
        0 as slot,
        coalesce(closing_status, milestone) as status,
        closing_status as from_status,
        known_at as event_at,
        null as time_text,
        closing_status is null as is_deleted,
        closing_status is not null as is_ending,
        null as left_out_as,
        null as open_status
    from closings
    where closing_status is not null or is_deleted_today
),

all_rows as (
    select * from cell_rows
    union all
    select * from closing_rows
)

select
    *,
    source_row_id * {{ slot_count }} + slot as row_id,
    -- No two of these are copies of each other, even if they come from one row.
    source_row_id * {{ slot_count }} + slot as row_hash,
    {{ as_text('case when slot > 0 then slot else ' ~ slot_count ~ ' end') }} as order_text,
    cast(null as timestamp) as created_at,
    cast(null as timestamp) as end_at,
    {{ as_text('null') }} as end_text,
    {{ as_text('null') }} as lifecycle
from all_rows
