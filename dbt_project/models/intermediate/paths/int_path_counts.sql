-- One row per distinct path, commonest first, as far as two million steps in all.
with paths as (
    select
        process,
        path_code,
        step_count,
        cast(sum(object_count) as bigint) as object_count
    from {{ ref('int_path_codes') }}
    group by process, path_code, step_count
),

running as (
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
from running
where steps_so_far <= 2000000
