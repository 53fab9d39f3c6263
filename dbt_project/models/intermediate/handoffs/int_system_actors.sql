-- One row per account that is no person or team.
{{ config(materialized='view') }}

select distinct lower(actor) as actor_key from {{ ref('stg_system_actors') }}
