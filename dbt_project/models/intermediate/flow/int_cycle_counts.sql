-- One row per process and bin of time from start to finish, for finished objects and for the rest.
-- An open or deleted object counts with the time that it has lasted so far.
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
    where objects.is_start_known and not objects.is_finish_untimed
)

select
    process,
    next_status,
    {{ sharp_bin('seconds') }} as sharp_bin,
    min(seconds) as min_seconds,
    max(seconds) as max_seconds,
    count(*) as stay_count
from cycles
group by process, next_status, sharp_bin
