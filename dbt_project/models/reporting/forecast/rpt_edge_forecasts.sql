-- One row per edge and horizon, without and with new arrivals.
select {{ declared_columns() }} from {{ source('inferred', 'edge_forecasts') }}
