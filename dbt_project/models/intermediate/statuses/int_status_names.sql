-- One row per spelling of a process and status, with the commonest spellings that stand for them.
with pairs as (
    select
        process,
        from_status,
        status,
        count(*) as row_count
    from {{ ref('int_shaped_rows') }}
    where
        rejection_reason is null and event_at <= (select run.as_of from {{ ref('int_run') }} as run)
    group by process, from_status, status
),

process_spellings as (
    select
        process as process_spelling,
        first_value(process) over (
            partition by {{ status_key('process') }} order by sum(row_count) desc, process asc
        ) as process
    from pairs
    group by process
),

mentions as (
    select
        process,
        status as spelling,
        row_count
    from pairs
    union all
    select
        process,
        from_status as spelling,
        0 as row_count
    from pairs
    where from_status is not null
),

mapping as (
    select
        kind,
        process,
        {{ status_key('spelling') }} as status_key,
        min(name) as name
    from {{ ref('stg_status_mapping') }}
    group by kind, process, {{ status_key('spelling') }}
),

-- An id is looked up first, and then its name may be renamed or ignored.
labelled as (
    select
        mentions.*,
        coalesce(renamed.name, looked_up.name, mentions.spelling) as label
    from mentions
    left join mapping as looked_up
        on
            looked_up.kind = 'lookup'
            and coalesce(looked_up.process, mentions.process) = mentions.process
            and looked_up.status_key = {{ status_key('mentions.spelling') }}
    left join mapping as renamed
        on
            renamed.kind = 'rename'
            and renamed.status_key = {{ status_key('coalesce(looked_up.name, mentions.spelling)') }}
),

spellings as (
    select
        processes.process,
        processes.process_spelling,
        labelled.spelling,
        labelled.label,
        {{ status_key('labelled.label') }} as status_key,
        sum(sum(labelled.row_count))
            over (partition by processes.process, labelled.label)
            as row_count
    from labelled
    inner join process_spellings as processes on labelled.process = processes.process_spelling
    group by processes.process, processes.process_spelling, labelled.spelling, labelled.label
),

canonical as (
    select
        process,
        process_spelling,
        spelling,
        status_key,
        first_value(label) over commonest_first as status,
        first_value(row_count) over commonest_first > 0 as is_ever_entered
    from spellings
    window
        commonest_first as (partition by process, status_key order by row_count desc, label asc)
)

select
    process,
    process_spelling,
    spelling,
    status_key,
    status,
    cast(dense_rank() over (order by process) as integer) as process_id,
    cast(dense_rank() over (order by process, status) as integer) as status_id,
    status_key in (
        select mapping.status_key from mapping
        where mapping.kind = 'ignore'
    ) as is_ignored
from canonical
-- Exports spell the empty old status of a first row in these ways.
where is_ever_entered or status_key not in ('null', 'none', 'na', 'n/a', 'nan', '-', chr(92) || 'n')
