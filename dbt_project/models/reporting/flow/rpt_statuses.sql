-- One row per status: its role, its rework and its share of all waiting.
with usage as (
    select
        stays.status_id,
        count(case when stays.left_at is null and not objects.is_finished then 1 end) as open_count,
        sum(case
            when stays.end_reason = 'gap' or stays.entered_at >= objects.finished_at then 0
            else {{ seconds_between('stays.entered_at', 'coalesce(stays.left_at, run.as_of)') }}
        end) as seconds
    from {{ ref('int_stays') }} as stays
    inner join {{ ref('int_objects') }} as objects on stays.object_key = objects.object_key
    cross join {{ ref('stg_run') }} as run
    group by stays.status_id
),

paths as (
    select distinct
        status_id,
        path_key,
        object_count
    from {{ ref('int_path_steps') }}
),

visitors as (
    select
        status_id,
        cast(sum(object_count) as bigint) as object_count
    from paths
    group by status_id
),

statuses as (
    select
        roles.*,
        counts.is_declared_terminal,
        counts.visit_count,
        counts.last_count as current_count,
        visitors.object_count,
        usage.open_count,
        -- Sums of doubles depend on their order; whole seconds do not.
        case when roles.is_terminal then 0 else round(usage.seconds) end as waiting_seconds
    from {{ source('inferred', 'status_roles') }} as roles
    inner join {{ ref('int_status_counts') }} as counts
        on roles.process = counts.process and roles.status = counts.status
    inner join usage on counts.status_id = usage.status_id
    inner join visitors on counts.status_id = visitors.status_id
)

select
    process,
    status,
    is_initial,
    is_terminal,
    is_declared_terminal,
    is_resting_place,
    start_share,
    ending_share,
    visit_count,
    object_count,
    current_count,
    open_count,
    1 - object_count / visit_count as rework_rate,
    waiting_seconds,
    waiting_seconds / nullif(sum(waiting_seconds) over (partition by process), 0) as waiting_share,
    waiting_seconds > 0
    and row_number() over (partition by process order by waiting_seconds desc, status asc) = 1
        as is_bottleneck
from statuses
