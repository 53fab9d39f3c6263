-- One row per process, number of objects and confidence.
select
    dates.process,
    dates.object_count,
    dates.confidence,
    {{ add_seconds('run.as_of', 'dates.remaining_seconds') }} as finish_at,
    dates.remaining_seconds
from {{ source('inferred', 'delivery_dates') }} as dates
cross join {{ ref('int_run') }} as run
