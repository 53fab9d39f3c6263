-- For each kind of filter, its condition on a row of int_object_states.

-- name: state
list_contains($values, state);

-- name: status
-- The status that it is in now.
list_contains($values, status) and deleted_at is null;

-- name: ending
list_contains($values, ending_status);

-- name: alert
object_id in (
    select object_id
    from published.rpt_open_objects
    where
        process = $process
        and list_has_any(
            $values,
            [if(is_overdue, 'overdue', null), if(is_late, 'late', null), if(is_at_risk, 'at risk', null)]
        )
);

-- name: attribute
is_among(column_value(attributes, predictors, $name), $values);

-- name: attribute_range
is_within(try_cast(column_value(attributes, predictors, $name) as double), $at_least, $under);

-- name: level
-- A level of a factor, as in rpt_segments.
object_key in (
    select object_key from published.int_object_levels
    where factor = $name and is_among(level, $values)
);

-- name: level_then
-- The same as a driver judges it: on entering the status $from, or else at the start.
object_key in (
    select object_key
    from (
        select
            object_key,
            level,
            from_value,
            to_value,
            case source
                when 'weight' then cast(weight as varchar)
                when 'attribute' then column_value(attributes, null, column_name)
                else column_value(null, predictors, column_name)
            end as text
        from published.int_timed_stays
        inner join statuses using (status_id)
        cross join published.int_factors
        where process = $process and factor = $name and coalesce(status = $from, step = 1)
    )
    where
        case
            when level is null or text is null then is_among(text, $values)
            else is_among(level, $values) and is_within(try_cast(text as double), from_value, to_value)
        end
);

-- name: first_actor
object_key in (
    select object_key
    from published.int_keyed_events
    left join published.int_actor_names using (actor_id)
    group by object_key
    having is_among(min_by(actor, event_number) filter (owner_id is not null), $values)
);

-- name: actor
is_among(actor, $values);

-- name: handled_by
-- With a name, only while it was in that status.
object_key in (
    select object_key
    from published.int_keyed_events
    where
        actor_id in (select actor_id from published.int_actor_names where is_among(actor, $values))
        and status_id in (select status_id from statuses where status = coalesce($name, status))
);

-- name: handoff
-- Either owner may be left out.
object_key in (
    select object_key
    from owner_changes
    where from_actor = coalesce($from, from_actor) and to_actor = coalesce($to, to_actor)
);

-- name: bounced
object_key in (
    select object_key
    from owner_changes
    where detour_seconds is not null and (from_actor, to_actor) in (($from, $to), ($to, $from))
);

-- name: weight
is_within(weight, $at_least, $under);

-- name: cycle
is_within(cycle_seconds, $at_least, $under);

-- name: started
is_within(started_at, $since, $until);

-- name: finished
is_within(finished_at, $since, $until);

-- name: open_during
started_at < $until and coalesce(finished_at, deleted_at, $since) >= $since;

-- name: entered
object_key in (
    select object_key
    from published.int_keyed_stays
    inner join statuses using (status_id)
    where status = $name and is_start_known and is_within(entered_at, $since, $until)
);

-- name: variant
-- The page has only the start of a very long path, which then ends in an ellipsis.
path_key in (
    select path_key
    from spelled_paths
    inner join unnest(cast($values as varchar[])) as wanted (text)
        on path = text or (ends_with(text, '…') and starts_with(path, text[:-2]))
);

-- name: passes
path_key in (select path_key from path_steps where list_contains($values, status));

-- name: edge
path_key in (select path_key from path_steps where status = $from and next_status = $to);

-- name: twice
-- With no values, any status.
path_key in (
    select path_key
    from path_steps
    where len($values) = 0 or list_contains($values, status)
    group by path_key, status
    having count(*) > 1
);

-- name: follows
path_key in (
    select path_key
    from path_steps
    group by path_key
    having min(step) filter (status = $from) < max(step) filter (status = $to)
);

-- name: wait
-- Before a move along an edge.
object_key in (
    select object_key
    from published.int_timed_stays
    where
        status_id = (select status_id from statuses where status = $from)
        and next_id = (select status_id from statuses where status = $to)
        and is_within(duration_seconds, $at_least, $under)
);

-- name: span
object_key in (
    select object_key
    from published.int_object_spans
    inner join span_names using (span_id)
    left join published.int_span_chances using (span_id, object_key)
    where
        span = $name
        and list_has_any($values, [
            'started',
            state,
            case when is_met then 'met' when not is_met then 'missed' end,
            case when state = 'open' and not is_met then 'late' end,
            case when is_at_risk then 'at risk' end
        ])
);
