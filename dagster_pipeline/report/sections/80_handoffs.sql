-- name: actors
select actor, out_count, in_count, count(*) over () as total
from rpt_actors
where process = $process
order by out_count + in_count desc, actor asc
limit 5 * $list_rows;

-- name: changed_actors
select actor, signature_distance, count(*) over () as total
from rpt_actors
where process = $process and is_signature_changed
order by out_count + in_count desc, actor asc
limit $list_rows;

-- name: routes
select from_actor, to_actor, handoff_count, median_wait_seconds, count(*) over () as total
from rpt_handoff_edges
where process = $process and handoff_count > 0
order by handoff_count desc, from_actor asc, to_actor asc
limit 5 * $list_rows;

-- name: handoff_edges
select from_actor, to_actor, handoff_count, median_wait_seconds
from rpt_handoff_edges
where process = $process
order by enhanced_weight desc, from_actor asc, to_actor asc
limit 1500;

-- name: communities
select
    actor,
    list(member order by depth, member) filter (where depth < 2) as partners,
    count(*) as member_count
from fct_actor_communities
where process = $process
group by actor
order by actor;

-- name: ping_pongs
select
    least(from_actor, to_actor) as one,
    greatest(from_actor, to_actor) as other,
    sum(return_count) as return_count,
    sum(detour_seconds) as detour_seconds,
    count(*) over () as total
from rpt_handoff_edges
where process = $process and return_count > 0
group by one, other
order by detour_seconds desc, one asc, other asc
limit $list_rows;

-- name: bounced
select object_id, return_count, detour_seconds, count(*) over () as total
from fct_bounced_objects
where process = $process
order by detour_seconds desc, object_id asc
limit $list_rows;

-- name: unusual_routes
select from_actor, to_actor, handoff_count, probability, count(*) over () as total
from rpt_handoff_edges
where process = $process and is_unusual
order by handoff_count desc, probability asc, from_actor asc, to_actor asc
limit $list_rows;
