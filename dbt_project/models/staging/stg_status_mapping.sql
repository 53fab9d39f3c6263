-- One row per lookup, rename or ignored status.
select
    kind,
    spelling,
    name
from {{ raw_table('status_mapping') }}
