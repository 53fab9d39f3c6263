-- name: pipeline
select
    status,
    sum(weight) as weight,
    sum(expected_value) as expected_value,
    sum(expected_value_low) as low,
    sum(expected_value_high) as high
from rpt_pipeline_values
where process = $process
group by status
order by expected_value desc, status asc;

-- name: customers
select
    customer_id,
    visit_count,
    current_value,
    future_value,
    lifetime_value,
    count(*) over () as total
from rpt_customer_values
where process = $process
order by lifetime_value desc nulls last, current_value desc, customer_id asc
limit $list_rows;

-- name: open_values
select
    object_id,
    status,
    weight,
    probability,
    expected_value,
    expected_month,
    count(*) over () as total
from rpt_object_values
where process = $process and not has_succeeded
order by expected_value desc, object_id asc
limit 5 * $list_rows;
