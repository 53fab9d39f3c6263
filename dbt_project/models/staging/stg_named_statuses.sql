-- One row per status that a setting names and role that it is given, as the user spelled it.
select
    status,
    role,
    seconds,
    is_working_time,
    words
from {{ raw_table('named_statuses') }}
