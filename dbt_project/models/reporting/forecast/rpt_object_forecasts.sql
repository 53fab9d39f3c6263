-- One row per unfinished object and horizon.
select
    stays.process,
    stays.object_id,
    cells.horizon_days,
    cells.move_probability,
    cells.finish_probability,
    cells.is_beyond_history
from {{ ref('int_current_stays') }} as stays
inner join {{ source('inferred', 'cell_forecasts') }} as cells
    on stays.process = cells.process and stays.cell_id = cells.cell_id
