-- One row per actor, direction and top partner, and one for all other partners together.
select {{ declared_columns() }} from {{ ref('int_actor_signatures') }}
