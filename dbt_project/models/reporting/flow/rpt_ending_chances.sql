-- One row per status, and ending or stall that its objects come to.
select {{ declared_columns() }} from {{ source('inferred', 'ending_chances') }}
