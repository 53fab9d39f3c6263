-- One row per actor, direction and top partner, and one for all other partners together.
{{ config(enabled=var('standalone', false)) }}
{{ config(materialized='view') }}

select {{ declared_columns() }} from {{ ref('int_actor_signatures') }}
