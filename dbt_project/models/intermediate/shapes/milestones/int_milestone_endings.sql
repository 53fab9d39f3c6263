-- One row per milestone, with whether it is plain from the table that objects end there. The flow
-- analysis may find further endings, but it needs far more objects.
{{ config(materialized='ephemeral') }}

{# A milestone that its name does not give away is an ending beside a later one if it has this many
   objects, under this share of them go on, and most objects that get further have skipped it. #}
{% set fewest_objects, most_passing_share = 5, 0.2 %}

with milestones as (
    select * from {{ ref('int_milestone_names') }}
    where milestone_number is not null and not is_ignored
),

visits as (
    select
        times.milestone_number,
        row_number() over (
            partition by times.process, times.object_id
            order by times.reached_at desc, times.milestone_number desc
        ) = 1 as is_last
    from {{ ref('int_milestone_times') }} as times
    inner join milestones on times.milestone_number = milestones.milestone_number
),

counts as (
    select
        milestone_number,
        count(*) as reached_count,
        count(case when not is_last then 1 end) as passed_count,
        sum(count(case when is_last then 1 end)) over (
            order by milestone_number rows between 1 following and unbounded following
        ) as further_count
    from visits
    group by milestone_number
),

placed as (
    select
        milestones.*,
        counts.reached_count,
        counts.passed_count,
        counts.further_count,
        milestones.milestone_number = min(milestones.milestone_number) over () as is_first,
        milestones.milestone_number = max(milestones.milestone_number) over () as is_last,
        -- As delivered is, before cancelled and returned.
        milestones.milestone_number = max(
            case when not milestones.says_broken_off then milestones.milestone_number end
        ) over () as is_goal
    from milestones
    left join counts on milestones.milestone_number = counts.milestone_number
)

select
    milestone_number,
    spelling,
    status_key,
    says_broken_off,
    coalesce(case
        when is_declared_terminal then true
        when is_declared_working or is_first then false
        -- One time that is out of order proves nothing, even in the smallest table.
        when is_last then coalesce(passed_count <= greatest(reached_count / 2, 1), true)
        when says_broken_off and says_undecided then false
        when says_broken_off or is_goal then coalesce(passed_count <= reached_count / 2, true)
        else
            reached_count >= {{ fewest_objects }}
            and passed_count < {{ most_passing_share }} * reached_count
            and passed_count < further_count / 2
    end, false) as is_ending
from placed
