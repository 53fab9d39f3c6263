-- One row per distinct path, commonest first, as far as two million steps in all.
{# Python receives a bounded table, whatever the size of the log. #}
{% set most_steps = 2000000 %}

with paths as (
    select
        process,
        path_code,
        step_count,
        cast(sum(object_count) as bigint) as object_count
    from {{ ref('int_path_codes') }}
    group by process, path_code, step_count
),

cumulative as (
    select
        *,
        sum(step_count)
            over (order by object_count desc, step_count asc, path_code asc, process asc)
            as steps_so_far
    from paths
)

select
    process,
    path_code,
    object_count
from cumulative
where steps_so_far <= {{ most_steps }}
