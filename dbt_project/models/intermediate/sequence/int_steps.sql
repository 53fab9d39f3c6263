-- One row per object's start and per transition, with the three statuses before it, or ''.
{{ config(materialized='view') }}

select
    process,
    object_id,
    step,
    status as back_1,
    coalesce(previous_status, '') as back_2,
    coalesce(earlier_status, '') as back_3,
    next_status,
    left_at as changed_at,
    predictors
from {{ ref('int_stays') }}
where end_reason = 'moved'
union all
select
    process,
    object_id,
    0 as step,
    '' as back_1,
    '' as back_2,
    '' as back_3,
    status as next_status,
    entered_at as changed_at,
    predictors
from {{ ref('int_stays') }}
where step = 1
