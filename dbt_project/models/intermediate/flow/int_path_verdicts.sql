-- One row per path_key: the step that its objects are at, and the one at which they finished. That
-- is the first ending after their last work.
with verdicts as (
    select
        path_key,
        max(step) as step,
        count(case when is_reopening then 1 end) as reopen_count,
        case
            when bool_or(is_last and is_ending)
                then 1 + coalesce(max(case when not is_ending then step end), 0)
        end as ending_step
    from {{ ref('int_path_endings') }}
    group by path_key
)

select
    verdicts.*,
    codes.step_count,
    statuses.process,
    statuses.status,
    latest.status_id,
    latest.previous_id,
    latest.earlier_id,
    roles.ending_status
from verdicts
inner join {{ ref('int_path_codes') }} as codes on verdicts.path_key = codes.path_key
inner join {{ ref('int_path_steps') }} as latest
    on verdicts.path_key = latest.path_key and verdicts.step = latest.step
inner join {{ ref('int_statuses') }} as statuses on latest.status_id = statuses.status_id
left join {{ ref('int_path_steps') }} as ending
    on verdicts.path_key = ending.path_key and verdicts.ending_step = ending.step
left join {{ ref('int_statuses') }} as endings on ending.status_id = endings.status_id
left join {{ source('inferred', 'status_roles') }} as roles
    on endings.process = roles.process and endings.status = roles.status
