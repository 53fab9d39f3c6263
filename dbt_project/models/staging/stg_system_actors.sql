-- One row per account that is no person or team.
select distinct lower(actor) as actor_key from {{ source('raw', 'system_actors') }}
