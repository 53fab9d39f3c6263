-- One row per object id and time that several source rows share, usable or not. As a table of its
-- own, its size is known to the join that follows, which would otherwise hash the whole log.
select
    object_id,
    event_at,
    min(row_id) as moment_id
from {{ ref('int_shaped_rows') }}
group by object_id, event_at
having count(*) > 1
