-- One row per cell: the object that it is named after, standing for all of them.
{{ config(materialized='view') }}

select * from {{ ref('int_outcome_objects') }}
where object_id = cell_id
