-- One row per past cut-off, horizon, metric and model.
select {{ declared_columns() }} from {{ source('inferred', 'backtests') }}
