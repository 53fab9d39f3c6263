-- One row per tie and status, placed in the order that untied transitions make likeliest.
{# A pair that was never seen scores 0. This factor makes it cost more than a rare one. #}
{% set seen_pair_factor = 100 %}
{# Every order of this many statuses is tried, 120 in all. More keep their usual places. #}
{% set most_statuses = 5 %}

with recursive pairs as (
    select
        id_before as from_id,
        status_id as to_id
    from {{ ref('int_untied_moments') }}
    union all
    select
        status_id as from_id,
        id_after as to_id
    from {{ ref('int_untied_moments') }}
    where id_after = 0
),

supports as (
    select
        *,
        ln({{ seen_pair_factor }} * count(*)) as support
    from pairs
    group by from_id, to_id
),

usual_places as (
    select
        status_id,
        round(avg(progress), 9) as progress
    from {{ ref('int_untied_moments') }}
    group by status_id
),

members as (
    select distinct
        tied.tie_id,
        tied.status_id,
        moments.id_before,
        moments.id_after
    from {{ ref('int_tied_events') }} as tied
    inner join {{ ref('int_untied_moments') }} as moments on tied.tie_id = moments.tie_id
    where tied.is_undecided
),

-- Ties of the same statuses between the same neighbours share a pattern, which is solved once.
ties as (
    select
        tie_id,
        bit_xor({{ scrambled(['status_id', 'coalesce(id_before, -1)', 'coalesce(id_after, -1)']) }})
            as pattern_key
    from members
    group by tie_id
),

patterns as (
    select
        pattern_key,
        min(tie_id) as tie_id
    from ties
    group by pattern_key
),

usual_orders as (
    select
        patterns.pattern_key,
        members.status_id,
        members.id_before,
        members.id_after,
        row_number() over (
            partition by patterns.pattern_key
            order by usual_places.progress asc nulls last, members.status_id asc
        ) as usual_position,
        count(*) over (partition by patterns.pattern_key) as status_count
    from patterns
    inner join members on patterns.tie_id = members.tie_id
    left join usual_places on members.status_id = usual_places.status_id
),

choices as (
    select
        *,
        {{ nth_letter('usual_position') }} as letter
    from usual_orders
    where status_count between 2 and {{ most_statuses }}
),

walks as (
    select distinct
        pattern_key,
        id_before as status_id,
        '' as word,
        cast(0 as double) as support
    from choices
    union all
    select
        walks.pattern_key,
        choices.status_id,
        walks.word || choices.letter as word,
        walks.support + coalesce(supports.support, 0) as support
    from walks
    inner join choices
        on walks.pattern_key = choices.pattern_key and instr(walks.word, choices.letter) = 0
    left join supports on walks.status_id = supports.from_id and choices.status_id = supports.to_id
),

ranked as (
    select
        walks.pattern_key,
        walks.word,
        row_number() over (
            partition by walks.pattern_key
            order by round(walks.support + coalesce(supports.support, 0), 9) desc, walks.word asc
        ) as walk_rank
    from walks
    inner join choices
        on walks.pattern_key = choices.pattern_key and walks.status_id = choices.status_id
    left join supports on choices.status_id = supports.from_id and choices.id_after = supports.to_id
    where length(walks.word) = choices.status_count
)

select
    ties.tie_id,
    usual_orders.status_id,
    coalesce(instr(ranked.word, choices.letter), usual_orders.usual_position) as support_position
from usual_orders
left join choices
    on usual_orders.pattern_key = choices.pattern_key and usual_orders.status_id = choices.status_id
left join ranked on usual_orders.pattern_key = ranked.pattern_key and ranked.walk_rank = 1
inner join ties on usual_orders.pattern_key = ties.pattern_key
