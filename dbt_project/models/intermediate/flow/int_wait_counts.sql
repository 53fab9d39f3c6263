-- Stays counted by how they ended and how long they had lasted. A stay that runs into the latest
-- period is cut in two there: a first piece that is continued, and a second that enters late.
with stays as (
    select
        fct.process,
        fct.status,
        fct.next_status,
        fct.is_start_known,
        coalesce(fct.left_at, processes.as_of) > processes.latest_start_at as is_latest,
        fct.entered_at <= processes.latest_start_at as is_earlier,
        {{ seconds_between('fct.entered_at', 'processes.latest_start_at') }} as entry_seconds,
        {{ seconds_between('fct.entered_at', 'coalesce(fct.left_at, processes.as_of)') }} as seconds
    from {{ ref('int_stays') }} as fct
    inner join {{ ref('int_processes') }} as processes on fct.process = processes.process
    -- A deleted stay is cut off at its delete, as an open one is at as_of.
    where coalesce(fct.end_reason, 'open') != 'gap'
),

binned as (
    select
        *,
        case when is_latest then {{ wait_bin('entry_seconds') }} else 0 end as entry_bin,
        {{ wait_bin('seconds', 64) }} as sharp_bin
    from stays
),

whole as (
    select
        process,
        status,
        next_status,
        is_start_known,
        is_latest,
        is_earlier,
        entry_bin,
        sharp_bin,
        min(seconds) as min_seconds,
        max(seconds) as max_seconds,
        count(*) as stay_count
    from binned
    group by
        process, status, next_status, is_start_known, is_latest, is_earlier, entry_bin, sharp_bin
)

select
    process,
    status,
    next_status,
    is_start_known,
    is_latest,
    false as is_continued,
    entry_bin,
    cast(ceil(sharp_bin / 16) as bigint) as wait_bin,
    sharp_bin,
    min_seconds,
    max_seconds,
    stay_count
from whole
union all
select
    process,
    status,
    null as next_status,
    is_start_known,
    false as is_latest,
    true as is_continued,
    0 as entry_bin,
    entry_bin as wait_bin,
    null as sharp_bin,
    null as min_seconds,
    null as max_seconds,
    stay_count
from whole
where is_latest and is_earlier
