-- One row per sender and receiver.
select
    handoffs.process,
    handoffs.from_actor,
    handoffs.to_actor,
    count(*) as handoff_count,
    count(case when handoffs.handed_at > processes.latest_start_at then 1 end) as latest_count,
    round(sum(power(
        0.5,
        {{ seconds_between('handoffs.handed_at', 'processes.as_of') }}
        / (86400 * {{ var('signature_half_life_days', 90) }})
    )), 9) as decayed_count,
    {{ quantile('handoffs.wait_seconds', 0.5) }} as median_wait_seconds,
    count(handoffs.detour_seconds) as return_count,
    coalesce(sum(handoffs.detour_seconds), 0) as detour_seconds
from {{ ref('fct_handoffs') }} as handoffs
inner join {{ ref('int_processes') }} as processes on handoffs.process = processes.process
group by handoffs.process, handoffs.from_actor, handoffs.to_actor
