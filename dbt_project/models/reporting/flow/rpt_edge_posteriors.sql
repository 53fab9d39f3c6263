-- One row per edge, method and grid point.
select {{ declared_columns() }} from {{ source('inferred', 'threshold_posteriors') }}
union all
select {{ declared_columns() }} from {{ source('inferred', 'noise_posteriors') }}
