-- One row per object that has reached a success status.
{{ config(materialized='view') }}

select distinct
    stays.process,
    stays.object_id
from {{ ref('fct_stays') }} as stays
inner join {{ ref('stg_named_statuses') }} as named
    on stays.process = named.process and stays.status = named.status
where named.role = 'success'
