-- One row per status, with its role in the stay model.
select * from {{ source('inferred', 'status_roles') }}
