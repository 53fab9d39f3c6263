-- One row per object, with its state at as_of and its cycle time.
{{ config(materialized='view') }}

select
    objects.*,
    case
        when objects.is_start_known and not objects.is_finish_untimed
            then {{ seconds_between('objects.started_at', 'objects.finished_at') }}
    end as cycle_seconds,
    case
        when objects.is_finished then 'finished'
        when objects.deleted_at is not null then 'deleted'
        when chances.is_stuck then 'stuck'
        else 'active'
    end as state,
    chances.stuck_probability
from {{ ref('int_objects') }} as objects
left join {{ ref('int_stuck_chances') }} as chances on objects.object_key = chances.object_key
