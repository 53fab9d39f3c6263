-- One row per object, as it stands at as_of.
{{ config(materialized='view') }}

select
    process,
    object_id,
    status,
    actor,
    weight,
    attributes,
    started_at,
    is_start_known,
    last_changed_at,
    last_activity_at,
    is_finished,
    finished_at,
    ending_status,
    deleted_at,
    case when is_start_known then {{ seconds_between('started_at', 'finished_at') }} end
        as cycle_seconds,
    step_count,
    reopen_count
from {{ ref('int_objects') }}
