-- One row per actor that can own an object. Like statuses, actors that differ only in letter case
-- are one, in the commonest spelling.
with events as (
    select {{ given_or_null('actor_id', 'actor_id') }} as actor_id
    from {{ ref('int_keyed_events') }}
),

mentions as (
    select
        actor_id,
        count(*) as mention_count
    from events
    group by actor_id
)

select
    names.owner_id,
    min(names.process) as process,
    min_by(names.actor, (-mentions.mention_count, names.actor)) as actor
from mentions
inner join {{ ref('int_actor_names') }} as names on mentions.actor_id = names.actor_id
where names.owner_id is not null
group by names.owner_id
