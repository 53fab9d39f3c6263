-- One row per status and local hour in which it was entered, with the span of its process.
with entries as (
    select
        process,
        status,
        date_trunc('hour', {{ to_local('entered_at') }}) as local_hour_at,
        count(*) as entry_count
    from {{ ref('int_stays') }}
    where is_start_known
    group by process, status, local_hour_at
)

select
    entries.*,
    {{ to_local('processes.started_at') }} as first_at,
    {{ to_local('processes.as_of') }} as last_at
from entries
inner join {{ ref('int_processes') }} as processes on entries.process = processes.process
