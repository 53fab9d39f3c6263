-- One row per path_key. Its path is spelled in status numbers, which no status name can imitate.
with paths as (
    select
        steps.path_key,
        statuses.process,
        {{ join_in_order(as_text('statuses.status_number'), ' ', 'steps.step') }} as path_code,
        count(*) as step_count,
        min(steps.object_count) as object_count
    from {{ ref('int_path_steps') }} as steps
    inner join {{ ref('int_status_counts') }} as statuses on steps.status_id = statuses.status_id
    group by steps.path_key, statuses.process
)

select
    *,
    dense_rank() over (partition by process order by object_count desc, path_code asc) as path_rank
from paths
