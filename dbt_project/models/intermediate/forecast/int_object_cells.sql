-- One row per open object.
select
    object_key,
    cell_id
from {{ ref('int_current_stays') }}
where not is_finished
