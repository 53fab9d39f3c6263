-- One row per status or edge, and band of waiting time.
select {{ declared_columns() }} from {{ source('inferred', 'wait_bins') }}
