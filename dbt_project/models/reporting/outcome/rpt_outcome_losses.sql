-- One row per held-out observation.
select {{ declared_columns() }} from {{ source('inferred', 'outcome_losses') }}
