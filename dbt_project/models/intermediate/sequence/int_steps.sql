-- One row per path's start and per transition, with the three statuses before it, or ''.
{{ config(materialized='view') }}

select
    steps.path_key,
    steps.step,
    held.process,
    held.status as back_1,
    coalesce(previous.status, '') as back_2,
    coalesce(earlier.status, '') as back_3,
    later.status as next_status
from {{ ref('int_path_steps') }} as steps
inner join {{ ref('int_statuses') }} as held on steps.status_id = held.status_id
inner join {{ ref('int_statuses') }} as later on steps.next_id = later.status_id
left join {{ ref('int_statuses') }} as previous on steps.previous_id = previous.status_id
left join {{ ref('int_statuses') }} as earlier on steps.earlier_id = earlier.status_id
union all
select
    steps.path_key,
    0 as step,
    held.process,
    '' as back_1,
    '' as back_2,
    '' as back_3,
    held.status as next_status
from {{ ref('int_path_steps') }} as steps
inner join {{ ref('int_statuses') }} as held on steps.status_id = held.status_id
where steps.step = 1
