-- One row per actor: its degrees, and how its latest outbound mix differs from before.
{# An actor's mix has changed only if both periods have this many of its hand-offs, #}
{% set fewest_compared = 20 %}
{# at least this share of them would have to go elsewhere to make the mixes equal (the total
   variation distance), #}
{% set least_distance = 0.25 %}
{# and chi-square is far above what chance gives. Its mean is about the number of partners, and its
   variance twice that. The margin allows for its long tail when partners are few. #}
{% set deviations, margin = 5, 3 %}

with pairs as (
    select
        *,
        handoff_count - latest_count as earlier_count,
        sum(latest_count) over sender as latest_total,
        sum(handoff_count - latest_count) over sender as earlier_total
    from {{ ref('int_handoff_pairs') }}
    window sender as (partition by process, from_actor)
),

senders as (
    select
        process,
        from_actor as actor,
        count(*) as out_degree,
        sum(handoff_count) as out_count,
        sum(return_count) as return_count,
        min(least(latest_total, earlier_total)) as compared_count,
        sum(abs(latest_count / nullif(latest_total, 0) - earlier_count / nullif(earlier_total, 0)))
        / 2 as distance,
        -- Pearson's chi-square of the two periods' counts.
        sum(
            power(latest_count * earlier_total - earlier_count * latest_total, 2)
            / nullif(cast(handoff_count as double) * latest_total * earlier_total, 0)
        ) as chi_square
    from pairs
    group by process, from_actor
),

receivers as (
    select
        process,
        to_actor as actor,
        count(*) as in_degree,
        sum(handoff_count) as in_count
    from {{ ref('int_handoff_pairs') }}
    group by process, to_actor
),

actors as (
    select
        coalesce(senders.process, receivers.process) as process,
        coalesce(senders.actor, receivers.actor) as actor,
        coalesce(senders.out_degree, 0) as out_degree,
        coalesce(receivers.in_degree, 0) as in_degree,
        cast(coalesce(senders.out_count, 0) as bigint) as out_count,
        cast(coalesce(receivers.in_count, 0) as bigint) as in_count,
        cast(coalesce(senders.return_count, 0) as bigint) as return_count,
        senders.distance as signature_distance,
        coalesce(
            senders.compared_count >= {{ fewest_compared }}
            and senders.distance >= {{ least_distance }}
            and senders.chi_square
            > senders.out_degree + {{ deviations }} * sqrt(2 * senders.out_degree) + {{ margin }},
            false
        ) as is_signature_changed
    from senders
    full outer join
        receivers
        on senders.process = receivers.process and senders.actor = receivers.actor
)

select
    *,
    count(*) over (partition by process) as actor_count,
    row_number()
        over (partition by process order by out_count + in_count desc, actor asc)
        as actor_rank
from actors
