-- One row per history that was seen and next status of at least half a percent, as known on
-- entering the last status.
select {{ declared_columns() }} from {{ source('inferred', 'next_by_history') }}
