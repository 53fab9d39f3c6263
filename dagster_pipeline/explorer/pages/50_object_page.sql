-- In each query, $name is the object's id.

-- name: object
select
    objects.*,
    case
        when state in ('active', 'stuck') then epoch(getvariable('as_of') - entered_at)
    end as age_seconds,
    chances.probability as success_probability,
    chances.has_succeeded,
    worth.expected_value
from int_object_states as objects
left join rpt_outcome_predictions as chances using (process, object_id)
left join rpt_object_values as worth using (process, object_id)
where process = $process and object_id = $name;

-- name: outlook
select
    objects.*,
    objects.next_status_probability as probability,
    limits.declared_limit,
    limits.never_moves_share,
    limits.predictors_used
from rpt_open_objects as objects
inner join rpt_limits as limits using (process, status)
where process = $process and object_id = $name;

-- name: next
select next_status, probability
from rpt_next_statuses
where process = $process and object_id = $name
order by next_rank;

-- name: horizons
select horizon_days, finish_probability
from rpt_object_forecasts
where process = $process and object_id = $name
order by horizon_days;

-- name: object_spans
select span, state, elapsed_seconds, target, due_at, is_met, breach_probability
from rpt_object_spans
where process = $process and object_id = $name and (span != 'cycle' or target is not null)
order by started_at, span;

-- name: stays
select
    stays.step,
    stays.status,
    stays.actor,
    stays.entered_at,
    stays.is_start_known,
    stays.left_at,
    stays.left_at is null and objects.finished_at is null as is_open,
    case
        when is_open then epoch(getvariable('as_of') - stays.entered_at)
        else stays.duration_seconds
    end as seconds,
    waits.p50_seconds,
    waits.p85_seconds,
    waits.p95_seconds,
    seconds / nullif(waits.p50_seconds, 0) as times_usual,
    suspects.suggested_status
from fct_stays as stays
inner join int_objects as objects using (process, object_id)
left join rpt_suspect_events as suspects
    on (stays.process, stays.object_id, stays.step) = (suspects.process, suspects.object_id, suspects.step)
left join rpt_waits as waits
    on
        stays.process = waits.process
        and stays.status = waits.from_status
        and waits.to_status is null
        -- An object that rests in its ending is not waiting.
        and (stays.left_at is not null or objects.finished_at is null)
where stays.process = $process and stays.object_id = $name and objects.object_id = $name
order by stays.step;

-- name: holders
-- As for hand-offs, a row with no actor or with a system account changes no owner.
with owned as (
    select event_number, event_at, actor, lag(lower(actor)) over (order by event_number) as before
    from fct_events
    where
        process = $process
        and object_id = $name
        and actor in (select actor from int_actor_names where owner_id is not null)
),

object_end as (
    select coalesce(finished_at, deleted_at, getvariable('as_of')) as end_at
    from int_objects
    where process = $process and object_id = $name
)

select
    actor,
    event_at as since_at,
    greatest(epoch(least(lead(event_at) over (order by event_number), end_at) - event_at), 0) as seconds
from owned
cross join object_end
where before is distinct from lower(actor)
order by event_number;
