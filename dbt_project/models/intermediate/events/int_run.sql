-- One row: the run's settings and the moment that its results describe.
with run as (
    select * from {{ ref('stg_run') }}
),

latest as (
    select max(source_rows.event_at) as source_latest_at
    from {{ ref('int_shaped_rows') }} as source_rows
    cross join run
    where source_rows.rejection_reason is null and source_rows.event_at <= {{ present('run') }}
)

select
    run.*,
    latest.source_latest_at,
    coalesce(run.requested_as_of, latest.source_latest_at, run.started_at) as as_of
from run
cross join latest
