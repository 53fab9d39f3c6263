-- One row per observed edge, real or not.
select {{ declared_columns() }} from {{ source('inferred', 'flow_edges') }}
