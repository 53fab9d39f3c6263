-- One row per event that shares its object and time with another. Rows sent twice are among them.
with crowded as (
    select
        object_id,
        event_at
    from {{ ref('stg_rows') }}
    group by object_id, event_at
    having count(*) > 1
),

events as (
    select usable.*
    from {{ ref('stg_events') }} as usable
    inner join crowded
        on usable.object_id = crowded.object_id and usable.event_at = crowded.event_at
),

ties as (
    select
        process,
        object_id,
        event_at,
        min(row_id) as tie_id
    from events
    group by process, object_id, event_at
    having count(*) > 1
),

-- The head of a file is enough to tell which way it runs.
head as (
    select
        source,
        process,
        object_id,
        event_at,
        min(row_id) as row_id
    from {{ ref('stg_events') }}
    where row_number <= 200000
    group by source, process, object_id, event_at
),

steps as (
    select
        source,
        sign({{ seconds_between(
            'lag(event_at) over (partition by source, process, object_id order by row_id)',
            'event_at'
        ) }}) as direction
    from head
),

-- Nine steps in ten must agree, which allows for rows that arrived late. 0 is no order.
files as (
    select
        source,
        case
            when coalesce(avg(direction), 1) >= 0.8 then 1
            when avg(direction) <= -0.8 then -1
            else 0
        end as direction
    from steps
    group by source
),

tied as (
    select
        ties.tie_id,
        events.row_id,
        events.source,
        events.is_from_source,
        events.row_hash,
        events.process,
        events.object_id,
        events.event_at,
        events.from_status,
        events.status,
        events.order_text,
        events.row_id * coalesce(files.direction, 0) as file_position,
        row_number() over (partition by ties.tie_id, events.row_hash order by events.row_id) > 1
            as is_copy,
        count(*) over (partition by ties.tie_id, events.row_hash) as copy_count
    from events
    inner join ties
        on
            events.process = ties.process
            and events.object_id = ties.object_id
            and events.event_at = ties.event_at
    left join files on events.source = files.source
),

surroundings as (
    select
        *,
        min(copy_count) over (partition by tie_id) = 1 as has_single,
        min(source) over (partition by tie_id) = max(source) over (partition by tie_id)
            as is_in_one_file,
        lag(status) over (partition by tie_id order by row_id) != status as is_change
    from tied
),

-- With dates for times, Review > Fix > Review in one day makes two equal rows. They are believed
-- in an ordered file that shows no other sign of sending rows twice.
judged as (
    select
        *,
        is_copy and not (
            has_single
            and is_in_one_file
            and is_change
            and file_position != 0
            and order_text is null
            and not bool_or(is_copy and not has_single) over (partition by source)
        ) as is_resent
    from surroundings
)

select
    tie_id,
    row_id,
    row_hash,
    process,
    object_id,
    event_at,
    from_status,
    status,
    order_text,
    file_position,
    is_from_source,
    is_resent,
    -- The order column does not tell this event from another.
    not is_resent and count(*) over (partition by tie_id, order_text, is_resent) > 1 as is_undecided
from judged
