-- One row per total and coming day, without and with new arrivals.
select {{ declared_columns() }} from {{ source('inferred', 'total_forecasts') }}
