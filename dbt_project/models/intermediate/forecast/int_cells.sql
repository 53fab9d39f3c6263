-- One row per cell: the object that it is named after, standing for all of them.
{{ config(materialized='view') }}

select
    process,
    cell_id,
    cell_count as object_count,
    cell_weight as weight,
    status,
    previous_status,
    earlier_status,
    step,
    started_at,
    entered_at,
    is_start_known,
    is_finished,
    predictors
from {{ ref('int_current_stays') }}
where object_id = cell_id
