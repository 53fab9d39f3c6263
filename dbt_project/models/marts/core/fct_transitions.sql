-- One row per change of status.
{{ config(materialized='view') }}

select
    process,
    object_id,
    step,
    status as from_status,
    next_status as to_status,
    left_at as changed_at,
    duration_seconds,
    exit_weight as weight,
    exit_actor as actor,
    working_seconds,
    idle_seconds
from {{ ref('int_stays') }}
where next_id is not null
