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
        taken.path_key,
        taken.step,
        taken.status_id,
        held.is_terminal,
        held.is_terminal or (
            held.is_late_ending and bool_or(held.is_terminal)
                over (partition by taken.path_key order by taken.step)
        ) as is_ending,
        -- Null where no move follows. After a declared ending, every move is taken at its word.
        case when taken.next_id is not null then held.is_declared_terminal or edges.is_real end
            as is_really_left
    from {{ ref('int_path_steps') }} as taken
    inner join statuses as held on taken.status_id = held.status_id
    left join statuses as later on taken.next_id = later.status_id
    left join {{ source('inferred', 'flow_edges') }} as edges
        on
            held.process = edges.process
            and held.status = edges.from_status
            and later.status = edges.to_status
),

judged as (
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
from judged
where not is_stray
