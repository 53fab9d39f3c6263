-- One row per cell of open objects that are alike in their stay, actor and weight.
{{ config(materialized='view') }}

select
    process,
    cell_id,
    stay_cell_id,
    actor,
    min(weight) as weight
from {{ ref('int_outcome_objects') }}
group by process, cell_id, stay_cell_id, actor
