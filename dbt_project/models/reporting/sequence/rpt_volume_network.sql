-- The network from seasonal slots to levels of each status's entries.
select {{ declared_columns() }} from {{ source('inferred', 'volume_network') }}
