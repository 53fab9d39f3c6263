-- One row per spelling of a process and status, with the commonest spellings that stand for them.
{{ config(materialized='table') }}

with pairs as (
    select
        process,
        from_status,
        status,
        count(*) as row_count
    from {{ ref('stg_rows') }}
    where
        rejection_reason is null and event_at <= (select run.as_of from {{ ref('stg_run') }} as run)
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

spellings as (
    select
        processes.process,
        processes.process_spelling,
        mentions.spelling,
        {{ status_key('mentions.spelling') }} as status_key,
        sum(sum(mentions.row_count)) over (partition by processes.process, mentions.spelling)
            as row_count
    from mentions
    inner join process_spellings as processes on mentions.process = processes.process_spelling
    group by processes.process, processes.process_spelling, mentions.spelling
),

named as (
    select
        process,
        process_spelling,
        spelling,
        status_key,
        first_value(spelling) over commonest_first as status,
        first_value(row_count) over commonest_first > 0 as is_ever_entered
    from spellings
    window
        commonest_first as (partition by process, status_key order by row_count desc, spelling asc)
)

select
    process,
    process_spelling,
    spelling,
    status_key,
    status
from named
-- Exports spell the empty old status of a first row in these ways.
where is_ever_entered or status_key not in ('null', 'none', 'na', 'n/a', 'nan', '-', chr(92) || 'n')
