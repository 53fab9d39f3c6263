-- One row per status, way of ending and bin of waiting time, with its count of stays. A stay that
-- runs into the latest period is cut in two there: a first piece that is continued, and a second
-- that enters late.
with processes as (
    select
        statuses.status_id,
        spans.as_of,
        spans.latest_start_at
    from {{ ref('int_statuses') }} as statuses
    inner join {{ ref('int_processes') }} as spans on statuses.process = spans.process
),

waits as (
    select
        stays.status_id,
        stays.next_id,
        stays.is_start_known,
        coalesce(stays.left_at, processes.as_of) > processes.latest_start_at as is_latest,
        stays.entered_at <= processes.latest_start_at as is_earlier,
        {{ seconds_between('stays.entered_at', 'processes.latest_start_at') }} as entry_seconds,
        {{ seconds_between('stays.entered_at', 'coalesce(stays.left_at, processes.as_of)') }}
            as seconds
    from {{ ref('int_timed_stays') }} as stays
    inner join processes on stays.status_id = processes.status_id
    -- A deleted stay is cut off at its delete, as an open one is at as_of.
    where coalesce(stays.end_reason, 'open') != 'gap'
),

binned as (
    select
        *,
        case when is_latest then {{ wait_bin('entry_seconds') }} else 0 end as entry_bin,
        {{ sharp_bin('seconds') }} as sharp_bin
    from waits
),

keyed_counts as (
    select
        status_id,
        next_id,
        is_start_known,
        is_latest,
        is_earlier,
        entry_bin,
        sharp_bin,
        min(seconds) as min_seconds,
        max(seconds) as max_seconds,
        count(*) as stay_count
    from binned
    group by status_id, next_id, is_start_known, is_latest, is_earlier, entry_bin, sharp_bin
),

counts as (
    select
        keyed_counts.*,
        entered.process,
        entered.status,
        upcoming.status as next_status
    from keyed_counts
    inner join {{ ref('int_statuses') }} as entered on keyed_counts.status_id = entered.status_id
    left join {{ ref('int_statuses') }} as upcoming on keyed_counts.next_id = upcoming.status_id
)

select
    process,
    status,
    next_status,
    is_start_known,
    is_latest,
    false as is_continued,
    entry_bin,
    cast(ceil(sharp_bin / {{ sharp_bins_per_bin() }}) as bigint) as wait_bin,
    sharp_bin,
    min_seconds,
    max_seconds,
    stay_count
from counts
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
from counts
where is_latest and is_earlier
