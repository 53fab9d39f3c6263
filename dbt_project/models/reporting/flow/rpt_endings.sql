-- One row per ending, and per status that objects stall in: how many have, and how many will.
with parts as (
    select
        process,
        coalesce(ending_status, status) as ending_status,
        not is_finished as is_stall,
        count(*) as object_count,
        count(finished_at) as expected_count
    from {{ ref('rpt_objects') }}
    where state in ('finished', 'stuck')
    group by process, coalesce(ending_status, status), not is_finished
    union all
    select
        process,
        ending_status,
        is_stall,
        0 as object_count,
        object_count as expected_count
    from {{ source('inferred', 'open_endings') }}
)

select
    process,
    ending_status,
    is_stall,
    cast(sum(object_count) as bigint) as object_count,
    cast(sum(expected_count) as double) as expected_count,
    sum(expected_count) / sum(sum(expected_count)) over (partition by process) as probability
from parts
-- Without an ending, every object would stall in the end.
where
    process in (
        select roles.process from {{ source('inferred', 'status_roles') }} as roles
        where roles.is_terminal
    )
group by process, ending_status, is_stall
