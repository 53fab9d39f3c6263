-- One row per process and day that has times, and the same for the whole log, under no process.
{{ config(materialized='ephemeral') }}

with kinds as (
    select
        process,
        time_date,
        kind,
        count(*) as time_count
    from {{ ref('int_row_times') }}
    group by process, time_date, kind
),

-- A time that is only repeated says no more for being on many rows.
days as (
    select
        kinds.process,
        kinds.time_date,
        kinds.time_date > cast({{ present('run') }} as date) as is_future,
        bool_or(kinds.kind = 'event') as has_event,
        case
            when {{ may_be_placeholder('kinds.time_date') }} then 1
            else max(case when kinds.kind = 'created' then 1 else kinds.time_count end)
        end as time_count
    from kinds
    cross join {{ ref('stg_run') }} as run
    group by kinds.process, kinds.time_date, run.started_at, run.requested_as_of
),

-- The future is left out, unless most of the log lies in it.
judged as (
    select * from days
    where
        not is_future
        or (
            select 2 * count(case when dated.is_future then 1 end) > count(*)
            from days as dated
            where dated.has_event
        )
)

select
    process,
    time_date,
    time_count
from judged
union all
select
    {{ as_text('null') }} as process,
    time_date,
    cast(sum(time_count) as bigint) as time_count
from judged
group by time_date
