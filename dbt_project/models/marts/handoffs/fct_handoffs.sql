-- One row per change of an object's actor, whether or not the status changed with it.
{{ config(enabled=var('standalone', false)) }}
{{ config(materialized='view') }}

select {{ declared_columns() }} from {{ ref('int_handoffs') }}
