-- One row per status that counts as a success.
{{ config(materialized='view') }}

select
    process,
    status
from {{ ref('int_named_statuses') }}
where role = 'success'
