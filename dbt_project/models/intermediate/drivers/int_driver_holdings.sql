-- One row per holding of a bounded sample, with what was known on entering its stay, and how its
-- object stands.
{{ config(materialized='view') }}

{# The sampled stays are bounded, but each may change hands any number of times. #}
{% set most_holdings = 600000 %}

with holdings as (
    select
        *,
        {{ most_holdings }} / count(*) over () as kept_share
    from {{ ref('int_holdings') }}
)

select
    objects.process,
    holdings.object_key,
    holdings.step,
    holdings.part,
    statuses.status,
    steps.is_ending,
    successes.status is not null as is_success,
    holdings.actor,
    holdings.weight,
    holdings.attributes,
    holdings.predictors,
    {{ start_period(local_date('objects.started_at'), 'processes.history_seconds') }}
        as start_period,
    holdings.is_start_known and coalesce(holdings.end_reason, 'open') != 'gap' as is_timed,
    {{ seconds_between(
        'holdings.held_from_at', 'coalesce(holdings.passed_on_at, holdings.until_at)'
    ) }} as seconds,
    holdings.passed_on_at is null and holdings.next_id is null as is_censored,
    holdings.passed_on_at is null and holdings.left_at is null as is_current,
    {{ seconds_between('objects.started_at', 'holdings.entered_at') }} as age_seconds,
    {{ seconds_between('objects.started_at', 'processes.as_of') }} as followed_seconds,
    case
        when objects.is_start_known and not objects.is_finish_untimed
            then {{ seconds_between(
                'objects.started_at',
                'coalesce(objects.finished_at, objects.deleted_at, processes.as_of)'
            ) }}
    end as cycle_seconds,
    objects.ending_status,
    coalesce(objects.stuck_probability, 0) as stuck_probability
from holdings
inner join {{ ref('int_object_states') }} as objects on holdings.object_key = objects.object_key
inner join {{ ref('int_processes') }} as processes on objects.process = processes.process
inner join {{ ref('int_path_endings') }} as steps
    on objects.path_key = steps.path_key and holdings.step = steps.step
inner join {{ ref('int_statuses') }} as statuses on holdings.status_id = statuses.status_id
left join {{ ref('int_success_statuses') }} as successes
    on statuses.process = successes.process and statuses.status = successes.status
where holdings.kept_share >= 1 or {{ unit_hash('holdings.object_id') }} < holdings.kept_share
