-- One row per part of an id that has several, and whether its object passed on to the next part.
-- Each id votes on whether two processes hold the same objects or merely use the same ids.
{{ config(materialized='ephemeral') }}

{# A part that stops short before a fresh one is a weak sign where nearly all of a process's ids are
   shared, as they are if both count from 1. It then decides only if hardly any id votes against. #}
{% set weakest_vote = 0.05 %}
{# It is a fair sign if other processes mostly have the fresh part's first status later on. #}
{% set middling_vote = 0.5 %}
{# The whole log, if of one mind, counts as this many ids. It settles pairs that share few. #}
{% set log_weight = 2 %}

with parts as (
    select
        *,
        sum(cast(is_finished as integer)) over (partition by object_id) as finished_count,
        avg(cast(is_shared as integer)) over (partition by process_key) as shared_share
    from {{ ref('int_process_parts') }}
),

links as (
    select
        earlier.object_id,
        earlier.part_number,
        earlier.first_at,
        earlier.until_at,
        earlier.last_status,
        earlier.is_finished,
        -- The id finishes just once, later on, and its rows are events, which cannot overlap.
        earlier.finished_count = 1
        and not earlier.is_finished
        and earlier.until_at = earlier.last_at as could_take_turns,
        later.process_key as later_key,
        least(earlier.process_key, later.process_key) as one_key,
        greatest(earlier.process_key, later.process_key) as other_key,
        greatest(earlier.shared_share, later.shared_share) as shared_share,
        -- An object that went there and back began in the part that stops later.
        case when later.first_at < earlier.first_at then earlier.is_fresh else later.is_fresh end
            as is_fresh,
        later.is_fresh_everywhere,
        earlier.until_at > earlier.last_at and earlier.until_at = later.first_at as is_touching,
        later.first_from_status = earlier.last_status
        or (later.first_status = earlier.last_status and not later.is_fresh_everywhere)
            as is_carried_on,
        ({{ is_shape('snapshots') }} or {{ is_shape('current') }})
        and earlier.until_at = later.until_at as is_still_in_both
    from parts as earlier
    inner join parts as later
        on earlier.object_id = later.object_id and earlier.part_number + 1 = later.part_number
),

statuses as (
    select distinct
        process_key,
        status
    from {{ ref('int_process_rows') }}
),

-- The later part has rows while the earlier one lasts. That is also so if one object went to and
-- fro, but then it was handed on in a status that both processes have.
side_by_side as (
    select distinct
        links.object_id,
        links.part_number
    from links
    inner join {{ ref('int_process_rows') }} as later_rows
        on links.object_id = later_rows.object_id and links.later_key = later_rows.process_key
    left join statuses
        on links.later_key = statuses.process_key and links.last_status = statuses.status
    where
        later_rows.event_at < links.until_at
        and (later_rows.event_at >= links.first_at or later_rows.until_at > links.first_at)
        and not (links.could_take_turns and statuses.status is not null)
),

votes as (
    select
        links.*,
        cast(case
            when side_by_side.object_id is not null then -1
            when links.is_touching or links.is_carried_on then 1
            when links.is_finished and links.is_fresh then -1
            when links.is_finished then 0
            when not links.is_fresh then 1
            when links.is_fresh_everywhere then greatest(1 - links.shared_share, {{ weakest_vote }})
            else greatest(1 - links.shared_share, {{ middling_vote }})
        end as double) as vote
    from links
    left join side_by_side
        on links.object_id = side_by_side.object_id and links.part_number = side_by_side.part_number
),

tallies as (
    select
        *,
        sum(vote) over (partition by one_key, other_key) as pair_vote,
        sum(vote) over () / nullif(sum(abs(vote)) over (), 0) as log_vote
    from votes
),

-- That other processes reuse their ids says little about two that share hardly any.
verdicts as (
    select
        object_id,
        part_number,
        round(
            pair_vote
            + {{ log_weight }} * log_vote * case when log_vote < 0 then shared_share else 1 end,
            9
        ) > 0
        -- Whatever the others do, this one finished one process and then began another.
        and not (is_finished and is_fresh and not is_carried_on)
        and not is_still_in_both as has_passed
    from tallies
)

select
    parts.object_id,
    parts.part_number,
    parts.process_key,
    parts.process,
    coalesce(verdicts.has_passed, false) as has_passed
from parts
left join verdicts
    on parts.object_id = verdicts.object_id and parts.part_number = verdicts.part_number
where parts.is_shared
