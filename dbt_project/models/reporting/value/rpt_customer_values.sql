-- One row per customer.
with customers as (
    select
        known.*,
        futures.churn_probability,
        futures.next_period_visits,
        coalesce(known.weight, 0)
        + (known.visit_count - known.weighed_count) * known.visit_value as current_value,
        case
            when known.visit_count = 0 then 0 else
                futures.discounted_visits * greatest(known.visit_value, 0 * known.visit_value)
        end
            as future_value
    from {{ ref('int_customers') }} as known
    left join {{ source('inferred', 'cell_futures') }} as futures
        on known.process = futures.process and known.cell_id = futures.cell_id
)

select
    process,
    customer_id,
    visit_count,
    refund_count,
    churn_probability,
    next_period_visits,
    current_value,
    future_value,
    current_value + future_value as lifetime_value
from customers
