-- One row per status and coming period.
select {{ declared_columns() }} from {{ source('inferred', 'period_forecasts') }}
