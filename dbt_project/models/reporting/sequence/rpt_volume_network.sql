-- One row per status, seasonal slot and level of entries, with the level's chance in that slot.
select {{ declared_columns() }} from {{ source('inferred', 'volume_network') }}
