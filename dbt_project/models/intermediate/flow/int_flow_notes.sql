-- One row per thing that a reader of a process's flow should know.
{{ config(materialized='view') }}
{{ may_read(['int_milestone_notes', 'int_span_notes']) }}

{# With this many times fewer active objects than Little's law expects, the export seems to hold
   only finished ones. A log that should have no more than this many cannot show it. #}
{% set shortfall_factor, fewest_expected = 5, 5 %}
{# Arrivals have stopped if all but this share of the objects came before a quiet time. It takes
   enough objects for that share to be one. #}
{% set straggler_share, fewest_objects = 0.01, 100 %}
{# The quiet time, as a share of the log. A shorter one is a lull; with a longer one, all objects
   started together. #}
{% set least_quiet_share, most_quiet_share = 0.08, 0.95 %}
{# The as_of to suggest lies before the last tenth of arrivals and a long cycle before the end, but
   keeps the first fifth of the log. #}
{% set late_arrival_share, long_cycle_share, most_rewound_share = 0.1, 0.9, 0.8 %}
{# With fewer changes of status, a rare edge cannot be told from an error. #}
{% set fewest_changes = 30 %}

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
        {{ quantile('objects.cycle_seconds', long_cycle_share) }} as long_cycle_seconds,
        -- How long before as_of half of the finishes had happened.
        {{ quantile(seconds_between('objects.finished_at', 'processes.as_of'), 0.5) }}
            as half_finished_seconds,
        -- How long before as_of all but a few of the objects had arrived.
        {{ quantile(seconds_between('objects.started_at', 'processes.as_of'), straggler_share) }}
            as quiet_seconds,
        {{ quantile(seconds_between('objects.started_at', 'processes.as_of'), late_arrival_share) }}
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
        > greatest({{ shortfall_factor }} * active_count, {{ fewest_expected }})
            as is_finished_only,
        object_count >= {{ fewest_objects }}
        and quiet_seconds >= {{ least_quiet_share }} * history_seconds
        and quiet_seconds <= {{ most_quiet_share }} * history_seconds as is_quiet,
        least(
            greatest(late_seconds, long_cycle_seconds), history_seconds * {{ most_rewound_share }}
        ) as earlier_seconds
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
where change_count < {{ fewest_changes }}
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
{% for model, is_needed in {
    'int_milestone_notes': var('shape', 'events') == 'milestones',
    'int_span_notes': var('has_spans', true) or var('has_targets', true),
}.items() if is_needed %}
    union all
    select
        process,
        topic,
        message
    from {{ ref(model) }}
{% endfor %}
