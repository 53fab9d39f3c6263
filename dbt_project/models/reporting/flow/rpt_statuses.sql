-- One row per status: its role, its rework and its share of all waiting.
{# A status in which this share of stays last for good is a resting place, even if no ending. #}
{% set resting_share = 0.25 %}

with occupants as (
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
)

select
    statuses.process,
    statuses.status,
    statuses.is_initial,
    statuses.is_terminal,
    statuses.is_declared_terminal,
    statuses.is_terminal or statuses.never_moves_share >= {{ resting_share }} as is_resting_place,
    statuses.start_share,
    statuses.never_moves_share as ending_share,
    statuses.visit_count,
    visitors.object_count,
    coalesce(occupants.current_count, 0) as current_count,
    coalesce(occupants.open_count, 0) as open_count,
    1 - visitors.object_count / statuses.visit_count as rework_rate,
    statuses.waiting_seconds,
    statuses.waiting_share,
    statuses.is_bottleneck,
    coalesce(occupants.stuck_count, 0) as stuck_count,
    statuses.is_late_ending,
    case when statuses.is_terminal or statuses.is_late_ending then statuses.ending_status end
        as ending_status
from {{ ref('int_status_waits') }} as statuses
inner join visitors on statuses.status_id = visitors.status_id
left join occupants on statuses.process = occupants.process and statuses.status = occupants.status
