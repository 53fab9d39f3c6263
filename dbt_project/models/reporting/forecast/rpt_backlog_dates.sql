-- One row per process and share of the backlog that will finish.
with backlog as (
    select
        process,
        cast(sum(open_count) as bigint) as open_count,
        sum(stuck_count) / nullif(sum(open_count), 0) as stuck_share
    from {{ ref('rpt_statuses') }}
    group by process
)

select
    dates.process,
    dates.done_share,
    backlog.open_count,
    dates.remaining_seconds,
    {{ add_seconds('run.as_of', 'dates.remaining_seconds') }} as done_at,
    dates.finishing_count,
    backlog.stuck_share
from {{ source('inferred', 'backlog_dates') }} as dates
inner join backlog on dates.process = backlog.process
cross join {{ ref('int_run') }} as run
