-- One row per stay of an object in a status.
{{ config(materialized='view') }}

select
    process,
    object_id,
    step,
    status,
    entered_at,
    left_at,
    next_status,
    duration_seconds,
    end_reason,
    is_start_known,
    weight,
    actor,
    attributes,
    event_number,
    working_seconds,
    idle_seconds
from {{ ref('int_stays') }}
