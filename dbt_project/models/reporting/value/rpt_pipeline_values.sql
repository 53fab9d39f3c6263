-- One row per status and expected month, of the objects that have yet to succeed.
select
    process,
    status,
    expected_month,
    count(*) as object_count,
    sum(weight) as weight,
    sum(expected_value) as expected_value,
    sum(expected_value_low) as expected_value_low,
    sum(expected_value_high) as expected_value_high
from {{ ref('rpt_object_values') }}
where not has_succeeded
group by process, status, expected_month
