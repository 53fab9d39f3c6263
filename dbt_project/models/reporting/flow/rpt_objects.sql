-- One row per object, as it stands at as_of.
with latest as (
    select
        process,
        object_id,
        max(event_number) as event_number
    from {{ ref('fct_events') }}
    group by process, object_id
)

select
    objects.process,
    objects.object_id,
    objects.status,
    events.actor,
    events.weight,
    events.attributes,
    objects.started_at,
    objects.is_start_known,
    objects.last_changed_at,
    events.event_at as last_activity_at,
    objects.is_finished,
    objects.finished_at,
    objects.ending_status,
    objects.deleted_at,
    case
        when
            objects.is_start_known
            then {{ seconds_between('objects.started_at', 'objects.finished_at') }}
    end as cycle_seconds,
    objects.step_count,
    objects.reopen_count
from {{ ref('int_objects') }} as objects
inner join latest on objects.process = latest.process and objects.object_id = latest.object_id
inner join {{ ref('fct_events') }} as events
    on
        latest.process = events.process
        and latest.object_id = events.object_id
        and latest.event_number = events.event_number
