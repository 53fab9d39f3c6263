-- One row per process.
select {{ declared_columns() }} from {{ source('inferred', 'noise_rates') }}
