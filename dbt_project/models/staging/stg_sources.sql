-- One row per file or table that was read.
{{ config(materialized='table') }}

select
    source,
    cast(row_number() over (order by source) as integer) as source_id
from {{ ref('stg_rows') }}
group by source
