-- One row per status: its role, and its share of all the time that objects spend waiting.
-- Only these objects can have left a stay after they finished.
with finished as (
    select
        object_key,
        finished_at
    from {{ ref('int_objects') }}
    where finished_at < coalesce(deleted_at, last_changed_at)
),

waiting as (
    select
        stays.status_id,
        -- An open stay is waiting only as far as it is likely to end. A finished one has no chance.
        sum(case
            when stays.left_at is null
                then
                    coalesce(1 - chances.stuck_probability, 0)
                    * {{ seconds_between('stays.entered_at', 'run.as_of') }}
            when stays.end_reason = 'gap' or stays.entered_at >= finished.finished_at then 0
            else {{ seconds_between('stays.entered_at', 'stays.left_at') }}
        end) as seconds
    from {{ ref('int_timed_stays') }} as stays
    left join finished on stays.object_key = finished.object_key
    left join {{ ref('int_stuck_chances') }} as chances on stays.object_key = chances.object_key
    cross join {{ ref('int_run') }} as run
    group by stays.status_id
),

statuses as (
    select
        roles.*,
        counts.status_id,
        counts.is_declared_terminal,
        counts.visit_count,
        sum(counts.outflow_count) over (partition by counts.process) > 0 as has_moves,
        models.never_moves_share,
        -- Sums of doubles depend on their order; whole seconds do not.
        case when roles.is_terminal then 0 else round(waiting.seconds) end as waiting_seconds
    from {{ source('inferred', 'status_roles') }} as roles
    inner join {{ source('inferred', 'status_models') }} as models
        on roles.process = models.process and roles.status = models.status
    inner join {{ ref('int_status_counts') }} as counts
        on roles.process = counts.process and roles.status = counts.status
    inner join waiting on counts.status_id = waiting.status_id
)

select
    *,
    waiting_seconds / nullif(sum(waiting_seconds) over (partition by process), 0) as waiting_share,
    has_moves and waiting_seconds > 0
    and row_number() over (partition by process order by waiting_seconds desc, status asc) = 1
        as is_bottleneck
from statuses
