-- One row per open object. STUCK_PROBABILITY in python_models/fate/model.py is the same bar.
{{ config(materialized='view') }}

select
    stays.object_key,
    cells.stuck_probability,
    cells.stuck_probability > 0.5 as is_stuck
from {{ ref('int_current_stays') }} as stays
inner join {{ source('inferred', 'cell_fates') }} as cells
    on stays.process = cells.process and stays.cell_id = cells.cell_id
