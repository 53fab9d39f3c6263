-- One row per fixed tau that the pool was refitted at.
select {{ declared_columns() }} from {{ source('inferred', 'outcome_taus') }}
