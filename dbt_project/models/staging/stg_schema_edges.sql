-- One row per declared edge, as the user spelled it. A null process stands for all.
select
    process,
    from_status,
    to_status
from {{ raw_table('schema_edges') }}
