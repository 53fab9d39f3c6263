-- One row per process, with its estimated rates of recording errors.
select {{ declared_columns() }} from {{ source('inferred', 'noise_rates') }}
