-- One row per cell: the object that it is named after, standing for all of them.
{{ config(materialized='view') }}

select
    stays.process,
    stays.cell_id,
    stays.cell_count as object_count,
    stays.cell_weight as weight,
    stays.status,
    stays.is_finished as is_ending,
    stays.previous_status,
    stays.earlier_status,
    codes.path_code,
    stays.step,
    stays.started_at,
    stays.entered_at,
    stays.is_start_known,
    stays.predictors
from {{ ref('int_current_stays') }} as stays
inner join {{ ref('int_path_codes') }} as codes on stays.path_key = codes.path_key
where stays.object_id = stays.cell_id
