-- One row per path_key and step: whether the object is finished there. One stray row after an
-- ending, a last move that noise explains, is left out.
{% set in_order = 'over (partition by path_key order by step)' %}

with statuses as (
    select
        counts.status_id,
        counts.process,
        counts.status,
        counts.is_declared_terminal,
        roles.is_terminal,
        roles.is_late_ending
    from {{ ref('int_status_counts') }} as counts
    inner join {{ source('inferred', 'status_roles') }} as roles
        on counts.process = roles.process and counts.status = roles.status
),

steps as (
    select
        path_steps.path_key,
        path_steps.step,
        path_steps.status_id,
        statuses.is_terminal,
        statuses.is_terminal or (
            statuses.is_late_ending and bool_or(statuses.is_terminal)
                over (partition by path_steps.path_key order by path_steps.step)
        ) as is_ending,
        -- Null where no move follows. After a declared ending, every move is taken at its word.
        case
            when path_steps.next_id is not null then statuses.is_declared_terminal or edges.is_real
        end as is_really_left
    from {{ ref('int_path_steps') }} as path_steps
    inner join statuses on path_steps.status_id = statuses.status_id
    left join statuses as next_statuses on path_steps.next_id = next_statuses.status_id
    left join {{ source('inferred', 'flow_edges') }} as edges
        on
            statuses.process = edges.process
            and statuses.status = edges.from_status
            and next_statuses.status = edges.to_status
),

marked as (
    select
        path_key,
        step,
        status_id,
        is_ending,
        coalesce(lag(is_ending and is_really_left) {{ in_order }} and not is_ending, false)
            as is_reopening,
        coalesce(
            lag(is_ending and not is_really_left) {{ in_order }}
            and not is_terminal and lead(step) {{ in_order }} is null,
            false
        ) as is_stray
    from steps
)

select
    path_key,
    step,
    status_id,
    is_ending,
    is_reopening,
    step = max(step) over (partition by path_key) as is_last
from marked
where not is_stray
