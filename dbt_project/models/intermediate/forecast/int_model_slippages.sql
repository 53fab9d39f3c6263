-- One row per process that has delivery dates.
select * from {{ source('inferred', 'slippages') }}
