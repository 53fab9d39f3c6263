-- One row per object: whether and when it finished. Every later clock and label starts from here.
with stays as (
    select
        fct.process,
        fct.object_id,
        fct.step,
        fct.entered_at,
        fct.left_at,
        fct.status,
        roles.is_terminal,
        -- After an inferred ending, a move that noise explains is no reopening.
        roles.is_terminal and not next_roles.is_terminal
        and (statuses.is_declared_terminal or edges.is_real) as is_reopening
    from {{ ref('fct_stays') }} as fct
    inner join {{ source('inferred', 'status_roles') }} as roles
        on fct.process = roles.process and fct.status = roles.status
    inner join {{ ref('int_status_counts') }} as statuses
        on fct.process = statuses.process and fct.status = statuses.status
    left join {{ source('inferred', 'status_roles') }} as next_roles
        on fct.process = next_roles.process and fct.next_status = next_roles.status
    left join {{ source('inferred', 'flow_edges') }} as edges
        on
            fct.process = edges.process
            and fct.status = edges.from_status
            and fct.next_status = edges.to_status
),

-- An object is finished if it rests in an ending, or if one stray row has followed that ending.
objects as (
    select
        paths.process,
        paths.object_id,
        paths.path_code,
        paths.step_count,
        paths.started_at,
        paths.is_start_known,
        paths.last_changed_at,
        max(case when stays.step = paths.step_count then stays.status end) as status,
        max(case when stays.step = paths.step_count then stays.left_at end) as deleted_at,
        count(case when stays.is_reopening then 1 end) as reopen_count,
        coalesce(bool_or(
            stays.is_terminal and (
                stays.step = paths.step_count
                or (stays.step = paths.step_count - 1 and not stays.is_reopening)
            )
        ), false) as is_finished,
        coalesce(
            max(
                case
                    when not stays.is_terminal and stays.step < paths.step_count then stays.step
                end
            ),
            0
        ) as last_working_step
    from {{ ref('int_paths') }} as paths
    inner join stays on paths.process = stays.process and paths.object_id = stays.object_id
    group by
        paths.process, paths.object_id, paths.path_code, paths.step_count, paths.started_at,
        paths.is_start_known, paths.last_changed_at
)

select
    objects.*,
    ending.status as ending_status,
    ending.entered_at as finished_at
from objects
left join {{ ref('fct_stays') }} as ending
    on
        objects.process = ending.process
        and objects.object_id = ending.object_id
        and ending.step = case when objects.is_finished then objects.last_working_step + 1 end
