-- One row per change that earlier runs recorded of a live table.
select * from {{ source('raw', 'recorded_statuses') }}
