-- One row per status and local hour in which it was entered, with the span of its process.
with entries as (
    select
        status_id,
        date_trunc('hour', {{ to_local('entered_at') }}) as local_hour_at,
        count(*) as entry_count
    from {{ ref('int_keyed_stays') }}
    where is_start_known
    group by status_id, local_hour_at
)

select
    statuses.process,
    statuses.status,
    entries.local_hour_at,
    entries.entry_count,
    {{ to_local('processes.started_at') }} as first_at,
    {{ to_local('processes.as_of') }} as last_at
from entries
inner join {{ ref('int_statuses') }} as statuses on entries.status_id = statuses.status_id
inner join {{ ref('int_processes') }} as processes on statuses.process = processes.process
