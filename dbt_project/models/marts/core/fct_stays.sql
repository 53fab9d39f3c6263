-- One row per stay of an object in a status.
{{ config(materialized='view') }}

select
    entered.process,
    stays.object_id,
    stays.step,
    entered.status,
    stays.entered_at,
    stays.left_at,
    upcoming.status as next_status,
    stays.duration_seconds,
    stays.end_reason,
    stays.is_start_known,
    stays.weight,
    actors.actor,
    stays.attributes,
    stays.event_number,
    stays.working_seconds,
    stays.idle_seconds
from {{ ref('int_stays') }} as stays
inner join {{ ref('int_statuses') }} as entered on stays.status_id = entered.status_id
left join {{ ref('int_statuses') }} as upcoming on stays.next_id = upcoming.status_id
left join {{ ref('int_actor_names') }} as actors on stays.actor_id = actors.actor_id
