-- One row per cell of customers with the same habits.
{{ config(materialized='view') }}

select
    process,
    cell_id,
    visit_count,
    latest_count,
    tenure,
    recency,
    count(case when visit_count = 1 then 1 end) as one_time_count,
    cast(sum(weighed_count) as bigint) as weighed_count,
    cast(sum(refund_count) as bigint) as refund_count,
    cast(sum(unweighed_count) as bigint) as unweighed_count
from {{ ref('int_customers') }}
group by process, cell_id, visit_count, latest_count, tenure, recency
