-- What the filters, the explorer's queries and selection.sql build on. `selected` has a row for each
-- object that passes the filters. The variables are set in selection.py.

-- name: statuses
view as
select status_id, status from published.int_statuses where process = getvariable('process');

-- name: path_steps
table as
select path_key, step, statuses.status, upcoming.status as next_status
from published.int_path_steps as steps
inner join statuses on steps.status_id = statuses.status_id
left join statuses as upcoming on steps.next_id = upcoming.status_id;

-- name: spelled_paths
table as
select path_key, string_agg(status, ' > ' order by step) as path
from path_steps
group by path_key;

-- name: span_names
view as
select span_id, span from published.int_span_names where target_id is null;

-- name: owner_changes
view as
{% if 'int_handoffs' in published %}
select object_key, senders.actor as from_actor, receivers.actor as to_actor, wait_seconds, detour_seconds
from published.int_handoffs
inner join published.int_owners as senders on sender_id = senders.owner_id
inner join published.int_owners as receivers on receiver_id = receivers.owner_id
{% else %}
select 0 as object_key, from_actor, to_actor, wait_seconds, detour_seconds
from published.fct_handoffs
{% endif %};

-- name: selected_ids
view as
select object_id from published.int_paths semi join selected using (object_key);

-- name: selected_paths
table as
select
    path_key,
    count(*) as object_count,
    count(*) filter (deleted_at is null) as current_count,
    count(*) filter (deleted_at is null and finished_at is null) as open_count,
    count(*) filter (is_stuck) as stuck_count
from selected
group by path_key;

-- name: visits
table as
with by_path as (
    select path_key, status, count(*) as visit_count, min(step) = 1 as is_first
    from path_steps
    group by path_key, status
)

select
    status,
    cast(sum(visit_count * object_count) as bigint) as visit_count,
    cast(sum(object_count) as bigint) as object_count,
    coalesce(sum(object_count) filter (is_first), 0) / (select count(*) from selected) as start_share
from by_path
inner join selected_paths using (path_key)
group by status;

-- name: selected_stays
-- A stay that has not ended in a move has its time so far. Waiting is as in int_status_waits.
view as
select
    status_id,
    next_id,
    {{ 'exit_weight' if 'exit_weight' in published.int_keyed_stays else 'null::double' }} as exit_weight,
    next_id is null and left_at is not null and not ends_in_delete as is_gap,
    (epoch_us(coalesce(left_at, getvariable('as_of'))) - epoch_us(entered_at)) / 1e6 as so_far,
    case when is_start_known and not is_gap then so_far end as seconds,
    case
        when left_at is null then coalesce(1 - stuck_probability, 0) * so_far
        when is_gap or entered_at >= finished_at then 0
        else so_far
    end as waiting_seconds
from published.int_keyed_stays
inner join selected using (object_key);

-- name: stay_totals
-- All that the map needs, in one pass over the stays.
table as
select statuses.status, upcoming.status as next_status, totals.*
from (
    select
        status_id,
        next_id,
        count(*) as stay_count,
        quantile_cont(case when next_id is not null then seconds end, [0.5, 0.9]) as quantiles,
        sum(exit_weight) as total_weight,
        sum(waiting_seconds) as waiting_seconds
    from selected_stays
    group by status_id, next_id
) as totals
inner join statuses on totals.status_id = statuses.status_id
left join statuses as upcoming on totals.next_id = upcoming.status_id;

-- name: stay_counts
table as
select statuses.status, upcoming.status as next_status, counts.seconds, counts.stay_count
from (
    select status_id, next_id, (min(seconds) + max(seconds)) / 2 as seconds, count(*) as stay_count
    from selected_stays
    group by status_id, next_id, like_seconds(selected_stays.seconds)
) as counts
inner join statuses on counts.status_id = statuses.status_id
left join statuses as upcoming on counts.next_id = upcoming.status_id;

-- name: span_lengths
view as
select
    spans.*,
    chances.* exclude (span_id, object_key),
    (epoch_us(until_at) - epoch_us(spans.started_at)) / 1e6 as seconds,
    like_seconds(seconds) as like_seconds
from published.int_object_spans as spans
semi join selected using (object_key)
left join published.int_span_chances as chances using (span_id, object_key);
