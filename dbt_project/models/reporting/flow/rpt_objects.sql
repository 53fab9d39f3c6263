-- One row per object, as it stands at as_of.
{{ config(materialized='view') }}

select
    objects.process,
    objects.object_id,
    objects.status,
    objects.actor,
    objects.weight,
    objects.attributes,
    objects.started_at,
    objects.is_start_known,
    objects.last_changed_at,
    objects.last_activity_at,
    objects.is_finished,
    objects.finished_at,
    objects.ending_status,
    objects.deleted_at,
    case
        when objects.is_start_known
            then {{ seconds_between('objects.started_at', 'objects.finished_at') }}
    end as cycle_seconds,
    objects.step_count,
    objects.reopen_count,
    case
        when objects.is_finished then 'finished'
        when objects.deleted_at is not null then 'deleted'
        when chances.is_stuck then 'stuck'
        else 'active'
    end as state,
    chances.stuck_probability
from {{ ref('int_objects') }} as objects
left join {{ ref('int_stuck_chances') }} as chances on objects.object_key = chances.object_key
