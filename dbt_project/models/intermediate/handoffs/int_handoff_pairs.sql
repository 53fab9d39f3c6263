-- One row per sender and receiver.
{% set half_life_seconds = 86400 * var('signature_half_life_days', 90) %}

with senders as (
    select
        owners.owner_id,
        processes.as_of,
        processes.latest_start_at
    from {{ ref('int_owners') }} as owners
    inner join {{ ref('int_processes') }} as processes on owners.process = processes.process
),

pairs as (
    select
        handoffs.sender_id,
        handoffs.receiver_id,
        count(*) as handoff_count,
        count(case when handoffs.handed_at > senders.latest_start_at then 1 end) as latest_count,
        round(sum(power(
            0.5,
            {{ seconds_between('handoffs.handed_at', 'senders.as_of') }} / {{ half_life_seconds }}
        )), 9) as decayed_count,
        avg(handoffs.wait_seconds) as mean_wait_seconds,
        count(handoffs.detour_seconds) as return_count,
        coalesce(sum(handoffs.detour_seconds), 0) as detour_seconds
    from {{ ref('int_handoffs') }} as handoffs
    inner join senders on handoffs.sender_id = senders.owner_id
    group by handoffs.sender_id, handoffs.receiver_id
),

-- A median cannot spill to disk, so it is taken only where it differs from the mean.
medians as (
    select
        pairs.sender_id,
        pairs.receiver_id,
        {{ quantile('handoffs.wait_seconds', 0.5) }} as median_wait_seconds
    from pairs
    inner join {{ ref('int_handoffs') }} as handoffs
        on pairs.sender_id = handoffs.sender_id and pairs.receiver_id = handoffs.receiver_id
    where pairs.handoff_count > 2
    group by pairs.sender_id, pairs.receiver_id
)

select
    sending.process,
    sending.actor as from_actor,
    receiving.actor as to_actor,
    pairs.handoff_count,
    pairs.latest_count,
    pairs.decayed_count,
    pairs.return_count,
    pairs.detour_seconds,
    coalesce(medians.median_wait_seconds, pairs.mean_wait_seconds) as median_wait_seconds
from pairs
inner join {{ ref('int_owners') }} as sending on pairs.sender_id = sending.owner_id
inner join {{ ref('int_owners') }} as receiving on pairs.receiver_id = receiving.owner_id
left join medians on pairs.sender_id = medians.sender_id and pairs.receiver_id = medians.receiver_id
