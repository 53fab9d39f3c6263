-- One row per thing that a reader of a process's flow should know.
{{ config(materialized='view') }}

with coverage as (
    select
        objects.process,
        processes.as_of,
        processes.history_seconds,
        count(*) as object_count,
        count(objects.finished_at) as finished_count,
        count(case when objects.state = 'active' then 1 end) as active_count,
        cast(sum(objects.step_count - 1) as bigint) as change_count,
        avg(objects.cycle_seconds) as mean_cycle_seconds,
        {{ quantile('objects.cycle_seconds', 0.9) }} as long_cycle_seconds,
        -- How long before as_of half of the finishes had happened.
        {{ quantile(seconds_between('objects.finished_at', 'processes.as_of'), 0.5) }}
            as half_finished_seconds,
        -- How long before as_of all but a few of the objects had arrived.
        {{ quantile(seconds_between('objects.started_at', 'processes.as_of'), 0.01) }}
            as quiet_seconds,
        {{ quantile(seconds_between('objects.started_at', 'processes.as_of'), 0.1) }}
            as late_seconds
    from {{ ref('int_object_states') }} as objects
    inner join {{ ref('int_processes') }} as processes on objects.process = processes.process
    group by objects.process, processes.as_of, processes.history_seconds
),

doubts as (
    select
        *,
        -- By Little's law a live log has arrival rate times cycle time objects at work.
        finished_count * mean_cycle_seconds / nullif(history_seconds, 0)
        > greatest(5 * active_count, 5) as is_finished_only,
        object_count >= 100
        and quiet_seconds between 0.08 * history_seconds and 0.95 * history_seconds
            as is_quiet,
        least(greatest(late_seconds, long_cycle_seconds), history_seconds * 0.8) as earlier_seconds
    from coverage
)

select
    process,
    case when is_finished_only then 'finished_only' else 'arrivals_stop' end as topic,
    case
        when is_finished_only
            then 'Far fewer objects are active than usual, as in an export of finished objects'
        else 'Arrivals stop long before the last row'
    end || ', so waits may look shorter than they are.'
    -- An export that was picked by finishing date holds too few endings before that date.
    || case
        when earlier_seconds <= half_finished_seconds
            then
                ' To see the process with work in progress, try --as-of '
                || {{ as_text(local_date(add_seconds('as_of', '-earlier_seconds'))) }} || '.'
        else ''
    end as message
from doubts
where is_finished_only or is_quiet
union all
select
    process,
    'too_little_data' as topic,
    'Too little data to tell real edges from noise: ' || {{ as_text('change_count') }}
    || ' changes of status.' as message
from coverage
where change_count < 30
union all
select
    process,
    'suggested_terminal' as topic,
    status || ' mostly just leads to ' || to_status || ', yet holds '
    || {{ as_text('waiting_percent') }}
    || '% of all waiting time. If the work is done by then, add '
    || '--terminal "' || status || '".' as message
from {{ ref('int_suggested_endings') }}
union all
select
    processes.process,
    'paths_unchecked' as topic,
    'The rarest paths, of ' || {{ as_text('processes.object_count - sum(paths.object_count)') }}
    || ' objects, were not checked for suspect rows.' as message
from {{ ref('int_processes') }} as processes
inner join {{ ref('int_path_counts') }} as paths on processes.process = paths.process
group by processes.process, processes.object_count
having sum(paths.object_count) < processes.object_count
