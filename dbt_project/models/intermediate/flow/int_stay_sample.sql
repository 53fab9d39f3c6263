-- One row per sampled stay, with whether it is an ending. An object whose last row is a stray stays
-- in its ending.
{{ config(materialized='view') }}

select
    stays.process,
    stays.object_id,
    stays.step,
    stays.status,
    steps.is_ending,
    stays.previous_status,
    stays.earlier_status,
    case when not steps.is_last then stays.next_status end as next_status,
    stays.started_at,
    stays.entered_at,
    case when not (steps.is_last and stays.next_status is not null) then stays.left_at end
        as left_at,
    stays.is_start_known,
    stays.weight,
    stays.actor,
    stays.predictors
from {{ ref('int_imputed_stays') }} as stays
inner join {{ ref('int_path_endings') }} as steps
    on stays.path_key = steps.path_key and stays.step = steps.step
