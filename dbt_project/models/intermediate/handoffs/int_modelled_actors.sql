-- One row per actor of each network that p1 is fitted on. Up to 800 actors are one network, the
-- community ''. Beyond that, the networks are the communities of the 30 busiest.
select
    process,
    '' as community,
    actor
from {{ ref('int_actors') }}
where actor_count <= 800
union all
select
    communities.process,
    communities.actor as community,
    communities.member as actor
from {{ ref('int_actor_communities') }} as communities
inner join
    {{ ref('int_actors') }} as actors
    on communities.process = actors.process and communities.actor = actors.actor
where actors.actor_count > 800 and actors.actor_rank <= 30
