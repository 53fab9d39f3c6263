-- One row per parameter of the pooled logit.
select {{ declared_columns() }} from {{ source('inferred', 'outcome_coefficients') }}
