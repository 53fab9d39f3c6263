-- One row per customer and day with orders. With a success status, only successes count.
with order_customers as (
    select
        process,
        object_id,
        max_by(customer_id, event_at) as customer_id
    from (
        select
            process,
            object_id,
            event_at,
            {{ 'customer_1' if var('customer_count', 0) else as_text('null') }} as customer_id
        from {{ ref('int_events') }}
    ) as events
    where customer_id is not null
    group by process, object_id
)

select
    order_customers.process,
    order_customers.customer_id,
    {{ days_between(local_date('orders.started_at'), local_date('run.as_of')) }}
    / cast({{ var('customer_period_days', 91) }} as double) as periods_ago,
    sum(orders.weight) as weight,
    bool_or(coalesce(orders.weight >= 0, true)) as is_visit,
    count(case when orders.weight < 0 then 1 end) as refund_count,
    count(*) - count(orders.weight) as unweighed_count
from order_customers
inner join
    {{ ref('int_objects') }} as orders
    on order_customers.process = orders.process and order_customers.object_id = orders.object_id
left join {{ ref('int_successes') }} as succeeded on orders.object_key = succeeded.object_key
cross join {{ ref('int_run') }} as run
where
    succeeded.object_key is not null
    or order_customers.process not in (
        select named.process from {{ ref('int_success_statuses') }} as named
    )
group by order_customers.process, order_customers.customer_id, periods_ago
