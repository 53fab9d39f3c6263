-- One row: what became of the rows of a table of milestones. Each counts once, however many times
-- it holds: as rejected if any of them is, and otherwise by the one that got furthest.
{{ config(materialized='ephemeral') }}

with cells as (
    select
        shaped.source,
        shaped.row_number,
        bool_or(shaped.rejection_reason is not null) as is_rejected,
        bool_or(shaped.event_at <= run.as_of) as is_in_time,
        bool_or(shaped.event_at <= run.as_of and not names.is_ignored) as is_used
    from {{ ref('int_shaped_rows') }} as shaped
    cross join {{ ref('int_run') }} as run
    left join {{ ref('int_status_names') }} as names
        on shaped.process = names.process_spelling and shaped.status = names.spelling
    where shaped.is_from_source
    group by shaped.source, shaped.row_number
),

source_rows as (
    select distinct
        source,
        row_number,
        source_row_hash
    from {{ ref('int_milestone_rows') }}
),

fates as (
    select
        case
            when cells.is_rejected then 'rejected'
            when cells.is_used then 'used'
            when cells.is_in_time then 'ignored'
            when cells.row_number is not null then 'later'
            else 'repeated'
        end as fate,
        row_number() over (
            partition by source_rows.source_row_hash
            order by cells.row_number asc nulls last
        ) > 1 as is_copy
    from source_rows
    left join cells
        on source_rows.source = cells.source and source_rows.row_number = cells.row_number
)

select
    {% for fate in ['used', 'repeated', 'ignored', 'rejected', 'later'] %}
        count(case when fate = '{{ fate }}' then 1 end) as {{ fate }}_count,
    {% endfor %}
    count(case when fate = 'repeated' and is_copy then 1 end) as resent_count
from fates
