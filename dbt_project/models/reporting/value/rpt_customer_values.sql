-- One row per customer.
with valued as (
    select
        customers.*,
        futures.churn_probability,
        futures.next_period_visits,
        coalesce(customers.weight, 0)
        + (customers.visit_count - customers.weighed_count) * customers.visit_value
            as current_value,
        -- A visit is worth at least 0. Multiplying keeps an unknown value null.
        case
            when customers.visit_count = 0 then 0
            else
                futures.discounted_visits
                * greatest(customers.visit_value, 0 * customers.visit_value)
        end as future_value
    from {{ ref('int_customers') }} as customers
    left join {{ source('inferred', 'cell_futures') }} as futures
        on customers.process = futures.process and customers.cell_id = futures.cell_id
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
from valued
