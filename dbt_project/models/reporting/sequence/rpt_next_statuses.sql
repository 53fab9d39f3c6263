-- One row per unfinished object and likely next status, up to three of them.
select
    stays.process,
    stays.object_id,
    cells.next_rank,
    cells.next_status,
    cells.probability
from {{ ref('int_current_stays') }} as stays
inner join {{ source('inferred', 'cell_next_statuses') }} as cells
    on stays.process = cells.process and stays.cell_id = cells.cell_id
