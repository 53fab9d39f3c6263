-- One row per cell: the object that it is named after, standing for all of them.
{{ config(materialized='view') }}

with stays as (
    select * from {{ ref('int_current_stays') }}
),

cells as (
    select
        process,
        cell_id,
        count(*) as object_count,
        round(sum(weight) / count(*), 6) as weight
    from stays
    group by process, cell_id
)

select
    cells.*,
    stays.status,
    stays.previous_status,
    stays.earlier_status,
    stays.step,
    stays.started_at,
    stays.entered_at,
    stays.is_start_known,
    stays.is_finished,
    stays.predictors
from cells
inner join stays on cells.process = stays.process and cells.cell_id = stays.object_id
