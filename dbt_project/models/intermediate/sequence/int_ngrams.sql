-- One row per step, three statuses before it, age and predictors, with its count. The last objects
-- to start are marked, so that models can be tested on them.
{# Of this many equal parts of a process's objects, the last is held out. #}
{% set object_parts = 5 %}
{# A step's age is its distance from as_of as a share of the log, in this many bands. #}
{% set age_bands = 12 %}
{# Predictors with more combinations of values would make this table as long as the log. #}
{% set most_predictor_values = 20000 %}

with arrivals as (
    select
        paths.object_key,
        processes.object_count,
        row_number() over (
            {{ 'partition by processes.process' if var('has_process', true) }}
            order by paths.started_at, paths.object_id
        ) as arrival_number
    from {{ ref('int_paths') }} as paths
    inner join {{ ref('int_path_codes') }} as codes on paths.path_key = codes.path_key
    inner join {{ ref('int_processes') }} as processes on codes.process = processes.process
),

later_objects as (
    select object_key from arrivals
    where {{ object_parts }} * arrival_number > {{ object_parts - 1 }} * object_count
),

changes as (
    select
        object_key,
        status_id,
        previous_id,
        earlier_id,
        next_id,
        left_at as changed_at,
        predictors
    from {{ ref('int_timed_stays') }}
    where next_id is not null
    union all
    select
        object_key,
        null as status_id,
        null as previous_id,
        null as earlier_id,
        status_id as next_id,
        entered_at as changed_at,
        predictors
    from {{ ref('int_timed_stays') }}
    where step = 1
),

spans as (
    select
        statuses.status_id,
        processes.as_of,
        greatest(processes.history_seconds, 1) as history_seconds
    from {{ ref('int_statuses') }} as statuses
    inner join {{ ref('int_processes') }} as processes on statuses.process = processes.process
),

banded as (
    select
        changes.status_id,
        changes.previous_id,
        changes.earlier_id,
        changes.next_id,
        later_objects.object_key is not null as is_later,
        floor(
            {{ age_bands }} * {{ seconds_between('changes.changed_at', 'spans.as_of') }}
            / spans.history_seconds
        ) / {{ age_bands }} as age,
        case
            when
                (select count(distinct stays.predictors) from {{ ref('int_timed_stays') }} as stays)
                <= {{ most_predictor_values }}
                then changes.predictors
        end as predictors
    from changes
    inner join spans on changes.next_id = spans.status_id
    left join later_objects on changes.object_key = later_objects.object_key
),

counts as (
    select
        *,
        count(*) as step_count
    from banded
    group by status_id, previous_id, earlier_id, next_id, is_later, age, predictors
)

select
    upcoming.process,
    coalesce(departed.status, '') as back_1,
    coalesce(previous.status, '') as back_2,
    coalesce(earlier.status, '') as back_3,
    upcoming.status as next_status,
    counts.age,
    counts.is_later,
    counts.predictors,
    counts.step_count
from counts
inner join {{ ref('int_statuses') }} as upcoming on counts.next_id = upcoming.status_id
left join {{ ref('int_statuses') }} as departed on counts.status_id = departed.status_id
left join {{ ref('int_statuses') }} as previous on counts.previous_id = previous.status_id
left join {{ ref('int_statuses') }} as earlier on counts.earlier_id = earlier.status_id
