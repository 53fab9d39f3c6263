-- name: statuses
select
    statuses.* exclude (process),
    waits.p50_seconds
from rpt_statuses as statuses
left join rpt_waits as waits
    on
        statuses.process = waits.process
        and statuses.status = waits.from_status
        and waits.to_status is null
where statuses.process = $process
order by statuses.waiting_seconds desc, statuses.visit_count desc, statuses.status asc;

-- name: edges
-- Waits allow for open stays where the forecast gives them, and are else of completed stays.
with verdicts as (
    select from_status, to_status, list(method) filter (where is_kept) as kept_by
    from rpt_edge_scores
    where process = $process
    group by from_status, to_status
)

select
    from_status,
    to_status,
    edges.transition_count,
    edges.total_weight,
    edges.is_declared,
    flow.real_probability,
    flow.is_real,
    flow.expected_noise_count,
    flow.share,
    flow.share_low,
    flow.share_high,
    coalesce(verdicts.kept_by, []) as kept_by,
    coalesce(waits.p50_seconds, edges.median_seconds) as median_seconds,
    coalesce(waits.p90_seconds, edges.p90_seconds) as p90_seconds,
    edges.median_working_seconds,
    edges.median_idle_seconds,
    waits.p50_seconds is not null as allows_for_open,
    count(*) over () as total
from fct_edges as edges
inner join rpt_flow_edges as flow using (process, from_status, to_status)
inner join verdicts using (from_status, to_status)
left join rpt_waits as waits using (process, from_status, to_status)
where edges.process = $process
order by flow.is_real desc, edges.transition_count desc, from_status asc, to_status asc
limit 600;

-- name: examples
select
    from_status,
    to_status,
    max_by(object_id, (changed_at, object_id), 4) as latest
from fct_transitions
where process = $process
group by from_status, to_status
order by count(*) desc, from_status asc, to_status asc
limit 600;
