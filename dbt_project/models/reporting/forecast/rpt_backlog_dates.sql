-- One row per process and share of today's backlog.
select
    dates.process,
    dates.done_share,
    dates.open_count,
    dates.remaining_seconds,
    {{ add_seconds('run.as_of', 'dates.remaining_seconds') }} as done_at
from {{ source('inferred', 'backlog_dates') }} as dates
cross join {{ ref('stg_run') }} as run
