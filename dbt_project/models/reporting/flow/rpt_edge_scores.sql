-- One row per edge and method.
select {{ declared_columns() }} from {{ source('inferred', 'threshold_scores') }}
union all
select {{ declared_columns() }} from {{ source('inferred', 'noise_scores') }}
