-- One row per path's start and per transition, with the three statuses before it, or ''.
{{ config(materialized='view') }}

select
    steps.path_key,
    steps.step,
    statuses.process,
    statuses.status as back_1,
    coalesce(previous.status, '') as back_2,
    coalesce(earlier.status, '') as back_3,
    upcoming.status as next_status
from {{ ref('int_path_steps') }} as steps
inner join {{ ref('int_statuses') }} as statuses on steps.status_id = statuses.status_id
inner join {{ ref('int_statuses') }} as upcoming on steps.next_id = upcoming.status_id
left join {{ ref('int_statuses') }} as previous on steps.previous_id = previous.status_id
left join {{ ref('int_statuses') }} as earlier on steps.earlier_id = earlier.status_id
union all
select
    steps.path_key,
    0 as step,
    statuses.process,
    '' as back_1,
    '' as back_2,
    '' as back_3,
    statuses.status as next_status
from {{ ref('int_path_steps') }} as steps
inner join {{ ref('int_statuses') }} as statuses on steps.status_id = statuses.status_id
where steps.step = 1
