-- One row per member of the extended community of each of a process's 100 busiest actors.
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
    where actor_rank <= 100
),

near as (
    select links.* from links
    inner join centres on links.process = centres.process and links.actor = centres.actor
),

reached as (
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
    from near
    union all
    select
        near.process,
        near.actor,
        links.partner as member,
        2 as depth
    from near
    inner join links on near.process = links.process and near.partner = links.actor
)

select
    process,
    actor,
    member,
    cast(min(depth) as bigint) as depth
from reached
group by process, actor, member
