-- One row per model, scored on the latest period.
select {{ declared_columns() }} from {{ source('inferred', 'outcome_scores') }}
