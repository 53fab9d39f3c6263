-- One row per declared span and path_key that starts it, with the steps that start and end it,
-- and the latest that would have ended it had it not come first.
{{ config(materialized='ephemeral') }}

with roles as (
    select
        process,
        status,
        span_id,
        bool_or(role = 'from') as is_from,
        bool_or(role = 'to') as is_to
    from {{ ref('int_named_statuses') }}
    group by process, status, span_id
),

steps as (
    select
        spans.span_id,
        steps.path_key,
        steps.step,
        spans.from_statuses is null as is_from_start,
        case when spans.from_statuses is null then steps.step = 1 else roles.is_from end as is_from,
        case when spans.to_statuses is null then steps.is_ending else roles.is_to end as is_to
    from {{ ref('int_path_endings') }} as steps
    inner join {{ ref('int_statuses') }} as statuses on steps.status_id = statuses.status_id
    inner join {{ ref('int_spans') }} as spans
        on statuses.process = spans.process and spans.span_id > 0
    left join roles
        on
            statuses.process = roles.process
            and statuses.status = roles.status
            and spans.span_id = roles.span_id
),

started as (
    select
        *,
        min(case when is_from then step end) over (partition by span_id, path_key) as start_step
    from steps
)

select
    span_id,
    path_key,
    start_step,
    -- An object that is created in the span's last status gets there at once.
    min(case when is_to and (step > start_step or is_from_start) then step end) as end_step,
    max(case when is_to and step < start_step then step end) as earlier_end_step
from started
where start_step is not null
group by span_id, path_key, start_step
