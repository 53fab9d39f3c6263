-- One row per object. Objects that took the same steps, with the same gaps, share a path_key, so
-- that what follows from the path is worked out once. Among a million different paths, the chance
-- that any two get the same key is 1 in 37 million.
select
    object_key,
    max(case when step = 1 then object_id end) as object_id,
    bit_xor(
        {{ scrambled(['step', 'status_id', 'coalesce(next_id, 0)', 'coalesce(previous_id, 0)']) }}
    ) as path_key,
    min(entered_at) as started_at,
    max(entered_at) as last_changed_at,
    case when count(left_at) = count(*) then max(left_at) end as deleted_at,
    bool_or(step = 1 and is_start_known) as is_start_known
from {{ ref('int_keyed_stays') }}
group by object_key
