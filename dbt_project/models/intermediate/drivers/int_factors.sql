-- One row per factor that is read from the user's columns, or per band of it.
select * from {{ source('inferred', 'factors') }}
