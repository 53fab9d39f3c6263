-- One row per object: whether and when it finished. Every later clock and label starts from here.
with statuses as (
    select
        counts.status_id,
        counts.process,
        counts.status,
        counts.is_declared_terminal,
        roles.is_terminal
    from {{ ref('int_status_counts') }} as counts
    inner join {{ source('inferred', 'status_roles') }} as roles
        on counts.process = roles.process and counts.status = roles.status
),

steps as (
    select
        taken.path_key,
        taken.step,
        codes.step_count,
        held.process,
        held.status,
        held.is_terminal,
        -- After an inferred ending, a move that noise explains is no reopening.
        held.is_terminal and not later.is_terminal
        and (held.is_declared_terminal or edges.is_real) as is_reopening
    from {{ ref('int_path_steps') }} as taken
    inner join {{ ref('int_path_codes') }} as codes on taken.path_key = codes.path_key
    inner join statuses as held on taken.status_id = held.status_id
    left join statuses as later on taken.next_id = later.status_id
    left join {{ source('inferred', 'flow_edges') }} as edges
        on
            held.process = edges.process
            and held.status = edges.from_status
            and later.status = edges.to_status
),

-- A path is finished if it rests in an ending, or if one stray row has followed that ending.
verdicts as (
    select
        path_key,
        process,
        step_count,
        max(case when step = step_count then status end) as status,
        count(case when is_reopening then 1 end) as reopen_count,
        coalesce(
            bool_or(
                is_terminal and (step = step_count or (step = step_count - 1 and not is_reopening))
            ),
            false
        ) as is_finished,
        1 + coalesce(max(case when not is_terminal and step < step_count then step end), 0)
            as ending_step
    from steps
    group by path_key, process, step_count
),

endings as (
    select
        stays.object_key,
        stays.step,
        stays.entered_at,
        statuses.status
    from {{ ref('int_keyed_stays') }} as stays
    inner join statuses on stays.status_id = statuses.status_id
    where statuses.is_terminal
)

select
    paths.*,
    verdicts.process,
    verdicts.status,
    verdicts.step_count,
    verdicts.reopen_count,
    verdicts.is_finished,
    endings.status as ending_status,
    endings.entered_at as finished_at,
    {% for value in ['weight', 'actor', 'attributes'] %}
        {{ given_or_null(value, 'latest.' ~ value) }} as {{ value }},
    {% endfor %}
    latest.event_at as last_activity_at
from {{ ref('int_paths') }} as paths
inner join verdicts on paths.path_key = verdicts.path_key
inner join {{ ref('int_keyed_events') }} as latest
    on paths.object_key = latest.object_key and latest.is_last
left join endings
    on
        paths.object_key = endings.object_key
        and endings.step = case when verdicts.is_finished then verdicts.ending_step end
