-- One row per status or edge.
select {{ declared_columns() }} from {{ source('inferred', 'wait_quantiles') }}
