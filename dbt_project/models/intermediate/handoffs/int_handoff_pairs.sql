-- One row per sender and receiver.
{% set half_life_seconds = 86400 * var('signature_half_life_days', 90) %}

with pairs as (
    select
        handoffs.process,
        handoffs.from_actor,
        handoffs.to_actor,
        count(*) as handoff_count,
        count(case when handoffs.handed_at > processes.latest_start_at then 1 end) as latest_count,
        round(sum(power(
            0.5,
            {{ seconds_between('handoffs.handed_at', 'processes.as_of') }} / {{ half_life_seconds }}
        )), 9) as decayed_count,
        avg(handoffs.wait_seconds) as mean_wait_seconds,
        count(handoffs.detour_seconds) as return_count,
        coalesce(sum(handoffs.detour_seconds), 0) as detour_seconds
    from {{ ref('int_handoffs') }} as handoffs
    inner join {{ ref('int_processes') }} as processes on handoffs.process = processes.process
    group by handoffs.process, handoffs.from_actor, handoffs.to_actor
),

-- A median cannot spill to disk, so it is taken only where it differs from the mean.
medians as (
    select
        pairs.process,
        pairs.from_actor,
        pairs.to_actor,
        {{ quantile('handoffs.wait_seconds', 0.5) }} as median_wait_seconds
    from pairs
    inner join {{ ref('int_handoffs') }} as handoffs
        on
            pairs.process = handoffs.process
            and pairs.from_actor = handoffs.from_actor
            and pairs.to_actor = handoffs.to_actor
    where pairs.handoff_count > 2
    group by pairs.process, pairs.from_actor, pairs.to_actor
)

select
    pairs.process,
    pairs.from_actor,
    pairs.to_actor,
    pairs.handoff_count,
    pairs.latest_count,
    pairs.decayed_count,
    pairs.return_count,
    pairs.detour_seconds,
    coalesce(medians.median_wait_seconds, pairs.mean_wait_seconds) as median_wait_seconds
from pairs
left join medians
    on
        pairs.process = medians.process
        and pairs.from_actor = medians.from_actor
        and pairs.to_actor = medians.to_actor
