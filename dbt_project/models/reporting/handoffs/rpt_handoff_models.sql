-- One row per network that the p1 model was fitted on.
select {{ declared_columns() }} from {{ source('inferred', 'handoff_models') }}
