-- One row per object, with the ending that it has reached at an unknown time, if there is one.
{{ config(materialized='ephemeral') }}

{# A status stands for an ending milestone if this share of the objects that have it are there. #}
{% set least_ended_share = 0.8 %}

-- An ignored milestone has no verdict, and a time in the future is only a plan.
with stages as (
    select
        stages.*,
        run.started_at,
        max(case when stages.is_misdated and stages.is_ending then stages.milestone end)
            over (partition by stages.process, stages.object_id) as misdated_ending,
        row_number() over (
            partition by stages.process, stages.object_id
            order by stages.is_misdated asc, stages.reached_at desc, stages.milestone_number desc
        ) as recency
    from {{ ref('int_milestone_stages') }} as stages
    cross join {{ ref('stg_run') }} as run
    where stages.is_ending is not null and stages.reached_at <= run.started_at
),

objects as (
    select
        stages.*,
        statuses.status_key,
        statuses.is_declared_terminal,
        statuses.is_declared_working
    from stages
    left join {{ ref('int_milestone_names') }} as statuses
        on stages.todays_status = statuses.spelling and statuses.milestone_number is null
    where stages.recency = 1 and not stages.is_misdated
),

resting_places as (
    select
        status_key,
        milestone,
        milestone_key,
        is_ending,
        count(*) as object_count,
        sum(case when is_ending then count(*) else 0 end) over (partition by status_key)
        / sum(count(*)) over (partition by status_key) as ended_share,
        row_number() over (
            partition by status_key order by is_ending desc, count(*) desc, milestone asc
        ) as place_rank
    from objects
    group by status_key, milestone, milestone_key, is_ending
),

-- The ending milestone in which most objects of each status are. A refunded order that has no time
-- of delivery was not delivered, however many others were.
usual_endings as (
    select * from resting_places
    where
        place_rank = 1 and is_ending
        and (not {{ says_broken_off('status_key') }} or {{ says_broken_off('milestone_key') }})
),

own_milestones as (
    select
        status_key,
        max(case when is_ending then spelling end) as ending
    from {{ ref('int_milestone_endings') }}
    group by status_key
)

select
    objects.*,
    case
        when objects.last_updated_at between objects.reached_at and objects.started_at
            then objects.last_updated_at
        else objects.reached_at
    end as known_at,
    case
        when objects.is_ending then null
        when objects.misdated_ending is not null then objects.misdated_ending
        when own_milestones.status_key is not null then own_milestones.ending
        when objects.is_declared_terminal then objects.todays_status
        when objects.is_declared_working then null
        -- "shipped" only names shipped_at, though most such orders may since have been delivered.
        when
            instr(objects.milestone_key, objects.status_key) > 0
            and coalesce(instr(usual_endings.milestone_key, objects.status_key), 0) = 0
            then null
        when usual_endings.ended_share >= {{ least_ended_share }} then usual_endings.milestone
        when
            {{ says_done('objects.status_key') }}
            or (
                {{ says_broken_off('objects.status_key') }}
                and not {{ says_undecided('objects.status_key') }}
            )
            then coalesce(usual_endings.milestone, objects.todays_status)
    end as closing_status
from objects
left join usual_endings on objects.status_key = usual_endings.status_key
left join own_milestones on objects.status_key = own_milestones.status_key
