-- One row per step, three statuses before it, age and predictors, with its count. The last objects
-- to start are marked, so that models can be tested on them.
{# Of this many equal parts of a process's objects, the last is held out. #}
{% set object_parts = 5 %}
{# A step's age is its distance from as_of as a share of the log, in this many bands. #}
{% set age_bands = 12 %}
{# Predictors with more combinations of values would make this table as long as the log. #}
{% set most_predictor_values = 20000 %}

with objects as (
    select
        paths.object_key,
        paths.path_key,
        processes.as_of,
        greatest(processes.history_seconds, 1) as history_seconds,
        {{ object_parts }} * row_number() over (
            {{ 'partition by processes.process' if var('has_process', true) }}
            order by paths.started_at, paths.object_id
        ) > {{ object_parts - 1 }} * processes.object_count as is_later
    from {{ ref('int_paths') }} as paths
    inner join {{ ref('int_path_codes') }} as codes on paths.path_key = codes.path_key
    inner join {{ ref('int_processes') }} as processes on codes.process = processes.process
),

changes as (
    select
        object_key,
        step,
        left_at as changed_at,
        predictors
    from {{ ref('int_timed_stays') }}
    where next_id is not null
    union all
    select
        object_key,
        0 as step,
        entered_at as changed_at,
        predictors
    from {{ ref('int_timed_stays') }}
    where step = 1
),

banded as (
    select
        objects.path_key,
        changes.step,
        objects.is_later,
        floor(
            {{ age_bands }} * {{ seconds_between('changes.changed_at', 'objects.as_of') }}
            / objects.history_seconds
        ) / {{ age_bands }} as age,
        case
            when
                (select count(distinct stays.predictors) from {{ ref('int_timed_stays') }} as stays)
                <= {{ most_predictor_values }}
                then changes.predictors
        end as predictors
    from changes
    inner join objects on changes.object_key = objects.object_key
),

counts as (
    select
        *,
        count(*) as step_count
    from banded
    group by path_key, step, is_later, age, predictors
)

select
    steps.process,
    steps.back_1,
    steps.back_2,
    steps.back_3,
    steps.next_status,
    counts.age,
    counts.is_later,
    counts.predictors,
    cast(sum(counts.step_count) as bigint) as step_count
from counts
inner join {{ ref('int_steps') }} as steps
    on counts.path_key = steps.path_key and counts.step = steps.step
group by
    steps.process,
    steps.back_1,
    steps.back_2,
    steps.back_3,
    steps.next_status,
    counts.age,
    counts.is_later,
    counts.predictors
