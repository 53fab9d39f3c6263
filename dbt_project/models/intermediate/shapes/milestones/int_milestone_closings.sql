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
        statuses.is_declared_working,
        statuses.says_broken_off,
        statuses.says_done or (statuses.says_broken_off and not statuses.says_undecided)
            as says_ended
    from stages
    left join {{ ref('int_milestone_names') }} as statuses
        on stages.todays_status = statuses.spelling and statuses.milestone_number is null
    where stages.recency = 1 and not stages.is_misdated
),

status_counts as (
    select
        status_key,
        avg(cast(is_ending as integer)) as ended_share,
        count(case when not is_ending and says_ended is not true then 1 end) as open_count
    from objects
    group by status_key
),

-- A status such as "confirmed", which most open objects have as well, says nothing of an ending.
proven_statuses as (
    select status_key from status_counts
    where
        ended_share >= {{ least_ended_share }}
        and open_count <= (select sum(totals.open_count) / 2 from status_counts as totals)
),

-- The ending milestones that the objects of each status are in, commonest first. A refunded order
-- that has no time of delivery was not delivered, however many others were.
usual_endings as (
    select
        status_key,
        milestone,
        milestone_key,
        row_number() over (partition by status_key order by count(*) desc, milestone asc) as place
    from objects
    where is_ending and (is_breaking_off or not says_broken_off)
    group by status_key, milestone, milestone_key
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
        when objects.says_ended then coalesce(usual_endings.milestone, objects.todays_status)
        when proven_statuses.status_key is not null then usual_endings.milestone
    end as closing_status
from objects
left join usual_endings on objects.status_key = usual_endings.status_key and usual_endings.place = 1
left join proven_statuses on objects.status_key = proven_statuses.status_key
left join own_milestones on objects.status_key = own_milestones.status_key
