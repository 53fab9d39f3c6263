-- One row per status: its role, its rework and its share of all waiting.
with usage as (
    select
        stays.process,
        stays.status,
        count(distinct stays.object_id) as object_count,
        count(case when stays.left_at is null and not objects.is_finished then 1 end) as open_count,
        sum(case
            when stays.end_reason = 'gap' or stays.entered_at >= objects.finished_at then 0
            else {{ seconds_between('stays.entered_at', 'coalesce(stays.left_at, run.as_of)') }}
        end) as seconds
    from {{ ref('fct_stays') }} as stays
    inner join {{ ref('int_objects') }} as objects
        on stays.process = objects.process and stays.object_id = objects.object_id
    cross join {{ ref('stg_run') }} as run
    group by stays.process, stays.status
),

statuses as (
    select
        roles.*,
        counts.is_declared_terminal,
        counts.visit_count,
        counts.last_count as current_count,
        usage.object_count,
        usage.open_count,
        -- Sums of doubles depend on their order; whole seconds do not.
        case when roles.is_terminal then 0 else round(usage.seconds) end as waiting_seconds
    from {{ source('inferred', 'status_roles') }} as roles
    inner join {{ ref('int_status_counts') }} as counts
        on roles.process = counts.process and roles.status = counts.status
    inner join usage on roles.process = usage.process and roles.status = usage.status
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
