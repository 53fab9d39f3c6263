-- One row per observed from-to pair, with the bases that its count is judged against.
with edges as (
    select * from {{ ref('int_edges') }}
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
    select * from {{ ref('int_schema_edges') }}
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
    edges.median_seconds,
    edges.p90_seconds,
    edges.sd_seconds,
    edges.total_weight,
    case
        when
            edges.process in (select any_edge.process from declared as any_edge)
            then declared.process is not null
    end as is_declared,
    edges.median_working_seconds,
    edges.median_idle_seconds
from edges
left join inflows on edges.process = inflows.process and edges.from_status = inflows.status
left join declared
    on
        edges.process = declared.process
        and edges.from_status = declared.from_status
        and edges.to_status = declared.to_status
