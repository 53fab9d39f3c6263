-- One row per cell that the stay model was asked about.
select * from {{ ref('int_cells') }}
