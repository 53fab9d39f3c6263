-- One row per status and horizon, without and with new arrivals.
select {{ declared_columns() }} from {{ source('inferred', 'status_forecasts') }}
