-- One row per open object, with its chance of never moving again.
{# Stuck means likelier than not. STUCK_PROBABILITY in python_models/fate is the same bar. #}
{% set stuck_bar = 0.5 %}

select
    stays.object_key,
    -- An object whose ending is still being worked on has no fate to forecast.
    coalesce(cells.stuck_probability, 0) as stuck_probability,
    coalesce(cells.stuck_probability, 0) > {{ stuck_bar }} as is_stuck
from {{ ref('int_current_stays') }} as stays
left join {{ source('inferred', 'cell_fates') }} as cells
    on stays.process = cells.process and stays.cell_id = cells.cell_id
where not stays.is_finished
