-- One row per file or table that was read, with the number that stands for it.
select
    source,
    cast(row_number() over (order by source) as integer) as source_id
from {{ ref('int_shaped_rows') }}
group by source
