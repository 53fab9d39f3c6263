-- One row per source row that could not be used. Columns that no setting names stay out.
select
    source,
    row_number,
    rejection_reason as reason,
    process,
    object_id,
    from_status,
    status,
    coalesce(time_text, {{ as_text('event_at') }}) as time_text,
    weight,
    actor
from {{ ref('int_shaped_rows') }}
where rejection_reason is not null and is_from_source
