-- One row per actor of each network that p1 is fitted on. A small process is one network, the
-- community ''. In a large one, the networks are the communities of the busiest actors.
{# The work of a fit grows with the square of its actors. #}
{% set most_actors_together = 800 %}
{# Each community is a fit of its own. #}
{% set community_count = 30 %}

select
    process,
    '' as community,
    actor
from {{ ref('int_actors') }}
where actor_count <= {{ most_actors_together }}
union all
select
    communities.process,
    communities.actor as community,
    communities.member as actor
from {{ ref('int_actor_communities') }} as communities
inner join
    {{ ref('int_actors') }} as actors
    on communities.process = actors.process and communities.actor = actors.actor
where
    actors.actor_count > {{ most_actors_together }} and actors.actor_rank <= {{ community_count }}
