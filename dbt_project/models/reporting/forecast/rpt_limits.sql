-- One row per status: how long it may take, and what its forecast rests on.
select {{ declared_columns() }} from {{ ref('int_limits') }}
