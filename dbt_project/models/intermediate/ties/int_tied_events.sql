-- One row per event that shares its object and time with another. Rows sent twice are among them.
with marked as (
    select
        tied.*,
        tied.row_id * tied.direction as file_position,
        copies.row_id is not null and returned.row_id is null as is_resent
    from {{ ref('int_tied_rows') }} as tied
    left join {{ ref('int_copies') }} as copies on tied.row_id = copies.row_id
    left join {{ ref('int_returns') }} as returned on tied.row_id = returned.row_id
),

-- The order column does not tell these events from each other.
undecided as (
    select
        tie_id,
        order_text
    from marked
    where not is_resent
    group by tie_id, order_text
    having count(*) > 1
)

select
    marked.tie_id,
    marked.row_id,
    marked.row_hash,
    marked.process_id,
    marked.from_id,
    marked.status_id,
    marked.order_text,
    marked.file_position,
    marked.is_from_source,
    marked.is_resent,
    not marked.is_resent and undecided.tie_id is not null as is_undecided
from marked
left join undecided
    on
        marked.tie_id = undecided.tie_id
        and marked.order_text is not distinct from undecided.order_text
