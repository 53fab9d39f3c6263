-- One row per change of an object's actor, whether or not the status changed with it.
{{ config(materialized='view') }}

select {{ declared_columns() }} from {{ ref('int_handoffs') }}
