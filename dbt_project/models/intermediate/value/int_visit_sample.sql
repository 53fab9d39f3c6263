-- One row per visit of a bounded, seeded sample of customers.
{{ config(materialized='view') }}

{# About this many visits in all bounds the time of fitting, whatever the size of the log. #}
{% set sample_size = 200000 %}

select
    process,
    customer_id,
    periods_ago
from {{ ref('int_visits') }}
where
    is_visit
    and {{ unit_hash('customer_id') }} * (select count(*) from {{ ref('int_visits') }})
    < {{ sample_size }}
