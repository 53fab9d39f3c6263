-- One row per pair that handed work over, or that the model thinks likely to.
{# A route that was used is unusual if the model gave it less than this chance: 1 in 50. #}
{% set unusual_probability = 0.02 %}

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
    coalesce(pairs.process is not null and chances.probability < {{ unusual_probability }}, false)
        as is_unusual
from {{ ref('int_handoff_pairs') }} as pairs
full outer join {{ source('inferred', 'handoff_chances') }} as chances
    on
        pairs.process = chances.process
        and pairs.from_actor = chances.from_actor
        and pairs.to_actor = chances.to_actor
