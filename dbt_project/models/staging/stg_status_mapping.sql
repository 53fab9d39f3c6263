-- One row per lookup, rename or ignored status. A null process stands for all.
select
    kind,
    process,
    spelling,
    name
from {{ raw_table('status_mapping') }}
