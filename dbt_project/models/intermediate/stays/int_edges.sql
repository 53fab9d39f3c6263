-- One row per observed edge: how often it was taken, and how long objects waited before it.
with transitions as (
    select
        status_id,
        next_id,
        count(*) as transition_count,
        count(case when duration_seconds = 0 then 1 end) as tied_count,
        {{ quantiles('duration_seconds', [0.5, 0.9]) }} as quantile_seconds,
        {{ quantile('working_seconds', 0.5) }} as median_working_seconds,
        {{ quantile('idle_seconds', 0.5) }} as median_idle_seconds,
        stddev_samp(duration_seconds) as sd_seconds,
        sum(exit_weight) as total_weight
    from {{ ref('int_timed_stays') }}
    where next_id is not null
    group by status_id, next_id
)

select
    from_statuses.process,
    from_statuses.status as from_status,
    to_statuses.status as to_status,
    transitions.transition_count,
    transitions.tied_count,
    from_statuses.outflow_count,
    from_statuses.visit_count,
    {{ element('transitions.quantile_seconds', 1) }} as median_seconds,
    {{ element('transitions.quantile_seconds', 2) }} as p90_seconds,
    transitions.median_working_seconds,
    transitions.median_idle_seconds,
    transitions.sd_seconds,
    transitions.total_weight
from transitions
inner join {{ ref('int_status_counts') }} as from_statuses
    on transitions.status_id = from_statuses.status_id
inner join {{ ref('int_status_counts') }} as to_statuses
    on transitions.next_id = to_statuses.status_id
