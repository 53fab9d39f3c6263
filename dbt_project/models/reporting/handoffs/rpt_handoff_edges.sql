-- One row per pair that handed work over, or that the model thinks likely to.
{# A route that was used is unusual if the model gave it less than this chance: 1 in 50. #}
{% set unusual_probability = 0.02 %}
{# A route with more than this share of either actor's hand-offs is a habit of that actor. #}
{% set habit_share = 0.1 %}

with pairs as (
    select
        *,
        handoff_count / least(
            sum(handoff_count) over (partition by process, from_actor),
            sum(handoff_count) over (partition by process, to_actor)
        ) as largest_share
    from {{ ref('int_handoff_pairs') }}
)

select
    coalesce(pairs.process, chances.process) as process,
    coalesce(pairs.from_actor, chances.from_actor) as from_actor,
    coalesce(pairs.to_actor, chances.to_actor) as to_actor,
    coalesce(pairs.handoff_count, 0) as handoff_count,
    pairs.median_wait_seconds,
    coalesce(pairs.return_count, 0) as return_count,
    coalesce(pairs.detour_seconds, 0) as detour_seconds,
    chances.probability,
    case
        when pairs.process is null then chances.probability
        -- The actors' sizes can explain that there is an edge, but not its further hand-offs.
        else pairs.handoff_count - coalesce(chances.size_probability, 0)
    end as enhanced_weight,
    coalesce(
        chances.probability < {{ unusual_probability }}
        and pairs.largest_share <= {{ habit_share }},
        false
    ) as is_unusual
from pairs
full outer join {{ source('inferred', 'handoff_chances') }} as chances
    on
        pairs.process = chances.process
        and pairs.from_actor = chances.from_actor
        and pairs.to_actor = chances.to_actor
