-- One row per object whose events are not simply its stays: it has a repeat, a delete, or a row
-- that says it left a status that the history had not reached.
select distinct object_key
from {{ ref('int_keyed_events') }}
where is_repeat or is_deleted or coalesce(from_id != previous_id, from_id is not null)
