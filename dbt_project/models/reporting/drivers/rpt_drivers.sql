-- One row per measure, status, factor and level that enough objects have.
select {{ declared_columns() }} from {{ source('inferred', 'drivers') }}
