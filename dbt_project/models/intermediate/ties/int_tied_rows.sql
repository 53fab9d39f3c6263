-- One row per row that shares its object and time with another, with the way that its file runs.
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
)

select
    ties.tie_id,
    events.row_id,
    events.source_id,
    events.is_from_source,
    events.row_hash,
    events.process_id,
    events.object_id,
    events.from_id,
    events.status_id,
    events.order_text,
    coalesce(files.direction, 0) as direction
from events
inner join ties on events.moment_id = ties.moment_id and events.process_id = ties.process_id
left join files on events.source_id = files.source_id
