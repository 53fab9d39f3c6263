-- Every visit of a seeded sample of customers: about 200,000 visits in all.
{{ config(materialized='view') }}

select
    process,
    customer_id,
    periods_ago
from {{ ref('int_visits') }}
where
    is_visit
    and {{ unit_hash('customer_id') }} * (select count(*) from {{ ref('int_visits') }}) < 200000
