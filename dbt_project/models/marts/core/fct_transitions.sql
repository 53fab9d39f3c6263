-- One row per change of status.
{{ config(materialized='view') }}

select
    departed.process,
    stays.object_id,
    stays.step,
    departed.status as from_status,
    entered.status as to_status,
    stays.left_at as changed_at,
    stays.duration_seconds,
    stays.exit_weight as weight,
    actors.actor,
    stays.working_seconds,
    stays.idle_seconds
from {{ ref('int_timed_stays') }} as stays
inner join {{ ref('int_statuses') }} as departed on stays.status_id = departed.status_id
inner join {{ ref('int_statuses') }} as entered on stays.next_id = entered.status_id
left join {{ ref('int_actor_names') }} as actors on stays.exit_actor_id = actors.actor_id
