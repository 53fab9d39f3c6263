-- One row per member of a busy actor's community: the actor, its top partners, and theirs.
{# Only the busiest actors of a process get one, which bounds the table in a large network. #}
{% set centre_count = 100 %}

with links as (
    select
        process,
        actor,
        partner
    from {{ ref('int_actor_signatures') }}
    where partner is not null
),

centres as (
    select
        process,
        actor
    from {{ ref('int_actors') }}
    where actor_rank <= {{ centre_count }}
),

centre_links as (
    select links.* from links
    inner join centres on links.process = centres.process and links.actor = centres.actor
),

members as (
    select
        process,
        actor,
        actor as member,
        0 as depth
    from centres
    union all
    select
        process,
        actor,
        partner as member,
        1 as depth
    from centre_links
    union all
    select
        centre_links.process,
        centre_links.actor,
        links.partner as member,
        2 as depth
    from centre_links
    inner join links
        on centre_links.process = links.process and centre_links.partner = links.actor
)

select
    process,
    actor,
    member,
    cast(min(depth) as bigint) as depth
from members
group by process, actor, member
