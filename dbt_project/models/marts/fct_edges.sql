-- One row per observed from-to pair, with the bases that its count is judged against.
with moves as (
    select
        status_id,
        next_id,
        count(*) as transition_count,
        count(case when duration_seconds = 0 then 1 end) as tied_count,
        {{ quantiles('duration_seconds', [0.5, 0.9]) }} as seconds,
        stddev_samp(duration_seconds) as sd_seconds,
        sum(exit_weight) as total_weight
    from {{ ref('int_stays') }}
    where next_id is not null
    group by status_id, next_id
),

edges as (
    select
        moves.*,
        sender.process,
        sender.status as from_status,
        receiver.status as to_status,
        sender.outflow_count,
        sender.visit_count
    from moves
    inner join {{ ref('int_status_counts') }} as sender on moves.status_id = sender.status_id
    inner join {{ ref('int_status_counts') }} as receiver on moves.next_id = receiver.status_id
),

inflows as (
    select
        process,
        to_status as status,
        sum(transition_count) as inflow_count
    from edges
    group by process, to_status
),

declared as (
    select * from {{ ref('stg_schema_edges') }}
)

select
    edges.process,
    edges.from_status,
    edges.to_status,
    edges.transition_count,
    edges.tied_count,
    cast(sum(edges.transition_count) over (partition by edges.process) as bigint) as total_count,
    edges.outflow_count,
    cast(coalesce(inflows.inflow_count, 0) as bigint) as inflow_count,
    edges.visit_count,
    {{ element('edges.seconds', 1) }} as median_seconds,
    {{ element('edges.seconds', 2) }} as p90_seconds,
    edges.sd_seconds,
    edges.total_weight,
    case
        when
            edges.process in (select known.process from declared as known)
            then declared.process is not null
    end as is_declared
from edges
left join inflows on edges.process = inflows.process and edges.from_status = inflows.status
left join declared
    on
        edges.process = declared.process
        and edges.from_status = declared.from_status
        and edges.to_status = declared.to_status
