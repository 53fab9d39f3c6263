-- One row per process: its rows with an actor, with none, and with a system account.
select
    events.process,
    count(events.actor) as named_count,
    count(*) - count(events.actor) as empty_count,
    count(accounts.actor_key) as system_count
from {{ ref('int_events') }} as events
left join {{ ref('int_system_actors') }} as accounts on lower(events.actor) = accounts.actor_key
where events.is_from_source
group by events.process
