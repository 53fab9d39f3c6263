-- One row per row that equals another in every column, but for the first of them. Such a copy was
-- sent twice, unless the object came back: Review > Fix > Review on one date makes equal rows too.
with tied as (
    select * from {{ ref('int_tied_rows') }}
),

-- Only the few ties that hold equal rows need sorting here.
counted as (
    select
        *,
        count(*) over (partition by tie_id, source_id) as size_in_file,
        count(*) over (partition by tie_id, source_id, row_hash) as equal_count,
        coalesce(
            lag(status_id) over (partition by tie_id, source_id order by row_id) != status_id, true
        ) as is_change
    from tied
    where tie_id in (
        select candidates.tie_id from tied as candidates
        group by candidates.tie_id, candidates.row_hash
        having count(*) > 1
    )
),

-- Of files that overlap, the one that holds most of a tie speaks for it. If that holds each row of
-- the tie at least twice, it was sent twice.
numbered as (
    select
        *,
        row_number() over (partition by tie_id, row_hash order by size_in_file desc, row_id asc)
        > 1 as is_copy,
        first_value(source_id) over (partition by tie_id order by size_in_file desc, row_id asc)
        = source_id as is_in_main_file,
        min(equal_count) over (partition by tie_id, source_id) as sending_count,
        sum(cast(is_change as integer))
            over (partition by tie_id, source_id, row_hash order by row_id) as entry_number
    from counted
)

select
    row_id,
    source_id,
    process_id,
    object_id,
    direction,
    is_in_main_file,
    sending_count,
    is_in_main_file
    and is_change
    and entry_number * sending_count <= equal_count
    and direction != 0
    and order_text is null as could_be_return
from numbered
where is_copy
