-- One row per source row that is unusable by itself. As a table, it spares each later pass over the
-- log a look into every row's texts.
select
    row_id,
    row_fault as fault
from {{ ref('int_checked_rows') }}
where row_fault is not null
