-- One row per customer. Those with the same habits share a cell.
{# Tenure and recency are rounded to this many parts of a period, so that cells are few. #}
{% set parts = 20 %}

with customers as (
    select
        process,
        customer_id,
        count(case when is_visit then 1 end) as visit_count,
        count(case when is_visit and periods_ago < 1 then 1 end) as latest_count,
        round({{ parts }} * max(case when is_visit then periods_ago end)) / {{ parts }} as tenure,
        round({{ parts }} * min(case when is_visit then periods_ago end)) / {{ parts }} as recency,
        sum(weight) as weight,
        count(case when is_visit then weight end) as weighed_count,
        cast(sum(refund_count) as bigint) as refund_count,
        cast(sum(unweighed_count) as bigint) as unweighed_count
    from {{ ref('int_visits') }}
    group by process, customer_id
)

select
    *,
    -- A customer's own average is drawn towards everyone's, as if by one more visit.
    (coalesce(weight, 0) + sum(weight) over everyone / nullif(sum(weighed_count) over everyone, 0))
    / (weighed_count + 1) as visit_value,
    min(customer_id)
        over (partition by process, visit_count, latest_count, tenure, recency)
        as cell_id
from customers
window everyone as (partition by process)
