-- One row per status: its role, its rework and its share of all waiting.
{% set resting_share = 0.25 %}

with waiting as (
    select
        stays.status_id,
        -- An open stay is waiting only as far as it is likely to end.
        sum(case
            when stays.end_reason = 'gap' or stays.entered_at >= objects.finished_at then 0
            when stays.left_at is not null
                then {{ seconds_between('stays.entered_at', 'stays.left_at') }}
            else
                (1 - chances.stuck_probability)
                * {{ seconds_between('stays.entered_at', 'run.as_of') }}
        end) as seconds
    from {{ ref('int_stays') }} as stays
    inner join {{ ref('int_objects') }} as objects on stays.object_key = objects.object_key
    left join {{ ref('int_stuck_chances') }} as chances on stays.object_key = chances.object_key
    cross join {{ ref('stg_run') }} as run
    group by stays.status_id
),

present as (
    select
        process,
        status,
        count(*) as current_count,
        count(case when not is_finished then 1 end) as open_count,
        count(case when state = 'stuck' then 1 end) as stuck_count
    from {{ ref('rpt_objects') }}
    where deleted_at is null
    group by process, status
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
        models.never_moves_share,
        counts.is_declared_terminal,
        counts.visit_count,
        visitors.object_count,
        coalesce(present.current_count, 0) as current_count,
        coalesce(present.open_count, 0) as open_count,
        coalesce(present.stuck_count, 0) as stuck_count,
        -- Sums of doubles depend on their order; whole seconds do not.
        case when roles.is_terminal then 0 else round(waiting.seconds) end as waiting_seconds
    from {{ source('inferred', 'status_roles') }} as roles
    inner join {{ source('inferred', 'status_models') }} as models
        on roles.process = models.process and roles.status = models.status
    inner join {{ ref('int_status_counts') }} as counts
        on roles.process = counts.process and roles.status = counts.status
    inner join waiting on counts.status_id = waiting.status_id
    inner join visitors on counts.status_id = visitors.status_id
    left join present on roles.process = present.process and roles.status = present.status
)

select
    process,
    status,
    is_initial,
    is_terminal,
    is_declared_terminal,
    is_terminal or never_moves_share >= {{ resting_share }} as is_resting_place,
    start_share,
    never_moves_share as ending_share,
    visit_count,
    object_count,
    current_count,
    open_count,
    1 - object_count / visit_count as rework_rate,
    waiting_seconds,
    waiting_seconds / nullif(sum(waiting_seconds) over (partition by process), 0) as waiting_share,
    waiting_seconds > 0
    and row_number() over (partition by process order by waiting_seconds desc, status asc) = 1
        as is_bottleneck,
    stuck_count,
    is_late_ending,
    case when is_terminal or is_late_ending then ending_status end as ending_status
from statuses
