-- One row per object and milestone that it has reached, with whether its time would leave a
-- finished object open. That is so of an earlier stage that is stamped after the ending. But if the
-- ending is stamped before all other stages, it is the ending's time that is not believed.
{{ config(materialized='ephemeral') }}

with stages as (
    select
        times.*,
        endings.status_key as milestone_key,
        endings.spelling as milestone,
        endings.says_broken_off as is_breaking_off,
        endings.is_ending
    from {{ ref('int_milestone_times') }} as times
    left join {{ ref('int_milestone_endings') }} as endings
        on times.milestone_number = endings.milestone_number
),

bounds as (
    select
        *,
        min(case when not is_ending then reached_at end) over same_object as began_at,
        max(case when is_ending then reached_at end) over same_object as ended_at,
        max(case when is_ending then milestone_number end) over same_object as ending_number
    from stages
    window same_object as (partition by process, object_id)
)

select
    *,
    is_ending is not null and coalesce(case
        when ended_at < began_at then is_ending
        else reached_at > ended_at and milestone_number < ending_number
    end, false) as is_misdated
from bounds
