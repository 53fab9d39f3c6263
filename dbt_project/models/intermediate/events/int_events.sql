-- One row per usable source row up to as_of, with statuses in their commonest spelling.
{{ config(materialized='view') }}

with source_rows as (
    select * from {{ ref('int_shaped_rows') }}
),

status_names as (
    select * from {{ ref('int_status_names') }}
    where not is_ignored
)

select
    source_rows.row_id,
    sources.source_id,
    source_rows.row_number,
    source_rows.row_hash,
    new_names.process_id,
    new_names.process,
    source_rows.object_id,
    new_names.status_id,
    new_names.status,
    old_names.status_id as from_id,
    source_rows.event_at,
    source_rows.created_at,
    source_rows.is_deleted,
    source_rows.is_from_source,
    source_rows.is_start_known,
    source_rows.order_text,
    {% for column in carried_columns() %}
        source_rows.{{ column }},
    {% endfor %}
    source_rows.weight,
    source_rows.actor
from source_rows
inner join status_names as new_names
    on source_rows.process = new_names.process_spelling and source_rows.status = new_names.spelling
left join {{ ref('int_sources') }} as sources on source_rows.source = sources.source
left join status_names as old_names
    on
        source_rows.process = old_names.process_spelling
        and source_rows.from_status = old_names.spelling
where
    source_rows.rejection_reason is null
    and source_rows.is_event is not false
    and source_rows.event_at <= (select run.as_of from {{ ref('int_run') }} as run)
