-- One row per wait that could be cut by a quarter, and per rework loop that could be halved.
select {{ declared_columns() }} from {{ source('inferred', 'levers') }}
