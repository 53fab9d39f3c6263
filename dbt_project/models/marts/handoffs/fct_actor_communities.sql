-- One row per member of the extended community of each of a process's 100 busiest actors.
select {{ declared_columns() }} from {{ ref('int_actor_communities') }}
