-- One row per member of the extended community of each of a process's 100 busiest actors.
{{ config(enabled=var('standalone', false)) }}

select {{ declared_columns() }} from {{ ref('int_actor_communities') }}
