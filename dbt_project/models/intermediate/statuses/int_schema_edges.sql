-- One row per process and declared edge, in the log's spelling where the log has the status.
{{ config(materialized='view') }}

with status_names as (
    select distinct
        process,
        status_key,
        status
    from {{ ref('int_status_names') }}
),

processes as (
    select distinct process from status_names
),

declared as (
    select
        processes.process,
        edges.from_status,
        edges.to_status,
        {{ status_key('edges.from_status') }} as from_key,
        {{ status_key('edges.to_status') }} as to_key
    from {{ ref('stg_schema_edges') }} as edges
    inner join
        processes
        on lower(processes.process) = lower(coalesce(edges.process, processes.process))
)

select distinct
    declared.process,
    coalesce(from_names.status, declared.from_status) as from_status,
    coalesce(to_names.status, declared.to_status) as to_status
from declared
left join status_names as from_names
    on declared.process = from_names.process and declared.from_key = from_names.status_key
left join status_names as to_names
    on declared.process = to_names.process and declared.to_key = to_names.status_key
