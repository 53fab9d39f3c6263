-- One row per status that a setting names and role that it is given, as the user spelled it.
select
    status,
    role,
    span_id,
    seconds,
    is_working_time,
    unit_seconds,
    unit_words,
    words
from {{ raw_table('named_statuses') }}
