-- One row per stay, as objects are counted by status: a stray row leaves its object in its ending.
{{ config(materialized='view') }}

with strays as (
    select
        object_key,
        step_count,
        status_id
    from {{ ref('int_objects') }}
    where step < step_count
)

select
    coalesce(strays.status_id, stays.status_id) as status_id,
    stays.entered_at,
    stays.left_at
from {{ ref('int_keyed_stays') }} as stays
left join strays on stays.object_key = strays.object_key and stays.step = strays.step_count
