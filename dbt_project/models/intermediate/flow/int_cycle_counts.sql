-- Objects counted by their time from start to finish. An open or deleted one has lasted so far.
{{ config(materialized='view') }}

with cycles as (
    select
        objects.process,
        case when objects.is_finished then 'finished' end as next_status,
        {{ seconds_between(
            'objects.started_at', 'coalesce(objects.finished_at, objects.deleted_at, run.as_of)'
        ) }} as seconds
    from {{ ref('int_objects') }} as objects
    cross join {{ ref('int_run') }} as run
    where objects.is_start_known
)

select
    process,
    next_status,
    {{ wait_bin('seconds', 64) }} as sharp_bin,
    min(seconds) as min_seconds,
    max(seconds) as max_seconds,
    count(*) as stay_count
from cycles
group by process, next_status, sharp_bin
