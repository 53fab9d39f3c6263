-- One row per id and spelling of a process whose rows belong under another process: the latest one
-- that the object passed to, or the only one that it has beside empty cells.
with destinations as (
    select
        object_id,
        process_key,
        has_passed,
        {{ last_known('case when not has_passed then process end') }} over (
            partition by object_id order by part_number desc
            rows between unbounded preceding and current row
        ) as latest_process
    from {{ ref('int_process_links') }}
),

spellings as (
    select
        spelled.object_id,
        spelled.process,
        destinations.latest_process,
        coalesce(destinations.has_passed, false) as has_passed,
        bool_and(spelled.has_empty_process) as is_empty
    from {{ ref('int_process_rows') }} as spelled
    left join destinations
        on
            spelled.object_id = destinations.object_id
            and spelled.process_key = destinations.process_key
    group by
        spelled.object_id, spelled.process, destinations.latest_process, destinations.has_passed
),

-- If an id stands for several objects, nothing says whose the empty cells are.
sole_processes as (
    select
        object_id,
        min(coalesce(latest_process, process)) as process
    from spellings
    where not is_empty
    group by object_id
    having count(distinct coalesce(latest_process, '')) = 1
)

select
    object_id,
    process,
    latest_process,
    is_empty
from spellings
where has_passed
union all
select
    spellings.object_id,
    spellings.process,
    sole_processes.process as latest_process,
    spellings.is_empty
from spellings
inner join sole_processes on spellings.object_id = sole_processes.object_id
where spellings.is_empty
