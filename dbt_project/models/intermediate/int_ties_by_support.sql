-- One row per tie and status, placed in the order that untied transitions make likeliest.
with recursive moments as (
    select * from {{ ref('int_untied_moments') }}
),

pairs as (
    select
        process,
        status_before as from_status,
        status as to_status
    from moments
    union all
    select
        process,
        status as from_status,
        status_after as to_status
    from moments
    where status_after = ''
),

-- The factor makes one pair that was never seen cost more than a rare one.
supports as (
    select
        *,
        ln(100 * count(*)) as support
    from pairs
    group by process, from_status, to_status
),

usual_places as (
    select
        process,
        status,
        round(avg(progress), 9) as progress
    from moments
    group by process, status
),

members as (
    select
        tied.tie_id,
        tied.process,
        tied.status,
        moments.status_before,
        moments.status_after,
        row_number() over (
            partition by tied.tie_id order by usual_places.progress asc nulls last, tied.status asc
        ) as usual_position,
        count(*) over (partition by tied.tie_id) as status_count
    from {{ ref('int_tied_events') }} as tied
    inner join moments
        on
            tied.process = moments.process
            and tied.object_id = moments.object_id
            and tied.event_at = moments.event_at
    left join
        usual_places
        on tied.process = usual_places.process and tied.status = usual_places.status
    where tied.is_undecided
    group by
        tied.tie_id,
        tied.process,
        tied.status,
        moments.status_before,
        moments.status_after,
        usual_places.progress
),

-- Ties of the same statuses between the same neighbours are solved once. Every order of up to five
-- statuses is tried; more than that keep their usual places.
patterns as (
    select
        tie_id,
        min(tie_id) over (
            partition by
                process, status_before, status_after, {{ join_in_order('status', '|', 'status') }}
        ) as pattern_id
    from members
    where status_count between 2 and 5
    group by tie_id, process, status_before, status_after
),

choices as (
    select
        members.*,
        chr(64 + cast(members.usual_position as integer)) as letter
    from members
    inner join
        patterns
        on members.tie_id = patterns.tie_id and patterns.tie_id = patterns.pattern_id
),

walks as (
    select distinct
        tie_id,
        status_before as status,
        '' as word,
        cast(0 as double) as support
    from choices
    union all
    select
        walks.tie_id,
        choices.status,
        walks.word || choices.letter as word,
        walks.support + coalesce(supports.support, 0) as support
    from walks
    inner join choices on walks.tie_id = choices.tie_id and instr(walks.word, choices.letter) = 0
    left join supports
        on
            choices.process = supports.process
            and walks.status = supports.from_status
            and choices.status = supports.to_status
),

ranked as (
    select
        walks.tie_id,
        walks.word,
        row_number() over (
            partition by walks.tie_id
            order by round(walks.support + coalesce(supports.support, 0), 9) desc, walks.word asc
        ) as place
    from walks
    inner join choices on walks.tie_id = choices.tie_id and walks.status = choices.status
    left join supports
        on
            choices.process = supports.process
            and choices.status = supports.from_status
            and choices.status_after = supports.to_status
    where length(walks.word) = choices.status_count
)

select
    members.tie_id,
    members.status,
    coalesce(
        instr(ranked.word, chr(64 + cast(members.usual_position as integer))),
        members.usual_position
    )
        as support_position
from members
left join patterns on members.tie_id = patterns.tie_id
left join ranked on patterns.pattern_id = ranked.tie_id and ranked.place = 1
