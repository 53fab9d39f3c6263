-- One row per stay, with names beside the numbers.
{{ config(materialized='view') }}

select
    stays.*,
    entered.process,
    entered.status,
    upcoming.status as next_status,
    actors.actor
from {{ ref('int_timed_stays') }} as stays
inner join {{ ref('int_statuses') }} as entered on stays.status_id = entered.status_id
left join {{ ref('int_statuses') }} as upcoming on stays.next_id = upcoming.status_id
left join {{ ref('int_actor_names') }} as actors on stays.actor_id = actors.actor_id
