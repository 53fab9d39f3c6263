-- One row per piece of the calendar of working time, for the explorer.
select
    from_at,
    until_at,
    seconds_after
from {{ source('inferred', 'working_time') }}
