-- One row per event that shares its object and time with another. Rows sent twice are among them.
{# The head of a file is enough to tell which way it runs. #}
{% set head_row_count = 200000 %}
{# The mean of +1 for a step forward in time and -1 for one back. It takes nine steps in ten to
   agree, which allows for rows that arrived late. #}
{% set least_agreement = 0.8 %}

with events as (
    select
        usable.*,
        moments.moment_id
    from {{ ref('int_events') }} as usable
    inner join {{ ref('int_tied_moments') }} as moments
        on usable.object_id = moments.object_id and usable.event_at = moments.event_at
),

ties as (
    select
        moment_id,
        process_id,
        min(row_id) as tie_id
    from events
    group by moment_id, process_id
    having count(*) > 1
),

file_heads as (
    select
        source_id,
        process_id,
        object_id,
        event_at,
        min(row_id) as row_id
    from {{ ref('int_events') }}
    where row_number <= {{ head_row_count }}
    group by source_id, process_id, object_id, event_at
),

steps as (
    select
        source_id,
        sign({{ seconds_between(
            'lag(event_at) over (partition by source_id, process_id, object_id order by row_id)',
            'event_at'
        ) }}) as direction
    from file_heads
),

-- 1 is oldest first, -1 is newest first, and 0 is no order.
files as (
    select
        source_id,
        case
            when coalesce(avg(direction), 1) >= {{ least_agreement }} then 1
            when avg(direction) <= -{{ least_agreement }} then -1
            else 0
        end as direction
    from steps
    group by source_id
),

tied as (
    select
        ties.tie_id,
        events.row_id,
        events.source_id,
        events.is_from_source,
        events.row_hash,
        events.process_id,
        events.from_id,
        events.status_id,
        events.order_text,
        events.row_id * coalesce(files.direction, 0) as file_position
    from events
    inner join ties on events.moment_id = ties.moment_id and events.process_id = ties.process_id
    left join files on events.source_id = files.source_id
),

-- Only the few ties that hold equal rows need sorting here.
copies as (
    select
        *,
        row_number() over (partition by tie_id, row_hash order by row_id) > 1 as is_copy,
        count(*) over (partition by tie_id, row_hash) as copy_count
    from tied
    where tie_id in (
        select candidates.tie_id from tied as candidates
        group by candidates.tie_id, candidates.row_hash
        having count(*) > 1
    )
),

surroundings as (
    select
        *,
        min(copy_count) over (partition by tie_id) = 1 as has_single,
        min(source_id) over (partition by tie_id) = max(source_id) over (partition by tie_id)
            as is_in_one_file,
        lag(status_id) over (partition by tie_id order by row_id) != status_id as is_change
    from copies
),

-- With dates for times, Review > Fix > Review in one day makes two equal rows. They are believed
-- in an ordered file that shows no other sign of sending rows twice.
verdicts as (
    select
        row_id,
        is_copy and not (
            has_single
            and is_in_one_file
            and is_change
            and file_position != 0
            and order_text is null
            and not bool_or(is_copy and not has_single) over (partition by source_id)
        ) as is_resent
    from surroundings
),

marked as (
    select
        tied.*,
        coalesce(verdicts.is_resent, false) as is_resent
    from tied
    left join verdicts on tied.row_id = verdicts.row_id
),

-- The order column does not tell these events from each other.
undecided as (
    select
        tie_id,
        order_text
    from marked
    where not is_resent
    group by tie_id, order_text
    having count(*) > 1
)

select
    marked.tie_id,
    marked.row_id,
    marked.row_hash,
    marked.process_id,
    marked.from_id,
    marked.status_id,
    marked.order_text,
    marked.file_position,
    marked.is_from_source,
    marked.is_resent,
    not marked.is_resent and undecided.tie_id is not null as is_undecided
from marked
left join undecided
    on
        marked.tie_id = undecided.tie_id
        and marked.order_text is not distinct from undecided.order_text
