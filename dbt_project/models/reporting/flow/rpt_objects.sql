-- One row per object, as it stands at as_of.
{{ config(materialized='view') }}

select {{ declared_columns() }} from {{ ref('int_object_states') }}
