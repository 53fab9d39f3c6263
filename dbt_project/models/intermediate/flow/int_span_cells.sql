-- One row per span, cell and bin of the time left to a target. Python gives each its chances.
{{ config(materialized='view') }}

select
    process,
    span_id,
    cell_id,
    is_working_time,
    spare_bin,
    (min(spare_seconds) + max(spare_seconds)) / 2 as spare_seconds
from {{ ref('int_open_spans') }}
group by process, span_id, cell_id, is_working_time, spare_bin
