-- One row per tied event whose place follows from the chain of old and new statuses.
{# The search tries every walk, so it is bounded by a tie's length and by how often its chain can
   branch. #}
{% set most_events, most_branches = 60, 10 %}

with recursive tied as (
    select * from {{ ref('int_tied_events') }}
    where is_undecided
),

searchable as (
    select
        tie_id,
        count(*) as event_count
    from tied
    group by tie_id
    having
        count(from_id) > 0
        and count(*) <= {{ most_events }}
        and count(*) - count(distinct from_id) <= {{ most_branches }}
),

ties as (
    select
        searchable.*,
        events.process_id,
        events.object_id,
        events.event_at
    from searchable
    inner join {{ ref('int_events') }} as events on searchable.tie_id = events.row_id
),

object_events as (
    select distinct
        events.process_id,
        events.object_id,
        events.event_at,
        events.from_id,
        events.status_id
    from {{ ref('int_events') }} as events
    where exists (
        select 1 from ties
        where ties.process_id = events.process_id and ties.object_id = events.object_id
    )
),

-- A moment ends in the status that it enters and does not leave; a round trip changes nothing.
moments as (
    select
        entering.process_id,
        entering.object_id,
        entering.event_at,
        max(case when leaving.status_id is null then entering.status_id end) as final_id
    from object_events as entering
    left join object_events as leaving
        on
            entering.process_id = leaving.process_id
            and entering.object_id = leaving.object_id
            and entering.event_at = leaving.event_at
            and entering.status_id = leaving.from_id
            and leaving.from_id != leaving.status_id
    group by entering.process_id, entering.object_id, entering.event_at
),

arrivals as (
    select
        *,
        {{ last_known('final_id') }} over (
            partition by process_id, object_id order by event_at
            rows between unbounded preceding and 1 preceding
        ) as id_before
    from moments
),

-- Each event is a letter, so that a walk is a word. Equal links are walked in file order.
lettered as (
    select
        tied.*,
        ties.event_count,
        arrivals.id_before,
        {{ nth_letter(
            'row_number() over (partition by tied.tie_id order by tied.file_position, tied.row_hash)'
        ) }} as letter
    from tied
    inner join ties on tied.tie_id = ties.tie_id
    inner join arrivals
        on
            ties.process_id = arrivals.process_id
            and ties.object_id = arrivals.object_id
            and ties.event_at = arrivals.event_at
),

links as (
    select
        *,
        lag(letter, 1, '') over (partition by tie_id, from_id, status_id order by letter) as twin
    from lettered
),

walks as (
    select
        tie_id,
        event_count,
        status_id,
        letter as word,
        case when from_id = id_before then 0 else 1 end as break_count
    from links
    where twin = ''
    union all
    select
        walks.tie_id,
        walks.event_count,
        links.status_id,
        walks.word || links.letter as word,
        walks.break_count
    from walks
    inner join links on walks.tie_id = links.tie_id and walks.status_id = links.from_id
    where instr(walks.word, links.letter) = 0 and instr(walks.word, links.twin) > 0
),

best_walks as (
    select
        tie_id,
        min_by(word, {{ as_text('break_count') }} || word) as word
    from walks
    where length(word) = event_count
    group by tie_id
)

select
    links.row_id,
    instr(best_walks.word, links.letter) as chain_position
from links
inner join best_walks on links.tie_id = best_walks.tie_id
