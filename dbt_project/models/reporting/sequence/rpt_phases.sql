-- One row per hidden phase and status.
select {{ declared_columns() }} from {{ source('inferred', 'phases') }}
