-- What the form offers. Each query of values gives a value, and the objects that it would select.

-- name: has
select count(actor) > 0 as has_actor, count(weight) > 0 as has_weight
from int_objects
where process = $process;

-- name: columns
select distinct unnest(coalesce(json_keys(attributes), []) || coalesce(json_keys(predictors), [])) as name
from (select distinct attributes, predictors from int_objects where process = $process)
order by name;

-- name: attribute_values
select mode(text) as value, count(*) as object_count
from (
    select coalesce(column_value(attributes, predictors, $name), '(empty)') as text
    from int_objects
    where process = $process
)
group by lower(text)
order by object_count desc, value;

-- name: actor_values
select mode(text) as value, count(*) as object_count
from (select coalesce(actor, '(empty)') as text from int_objects where process = $process)
group by lower(text)
order by object_count desc, value;

-- name: handler_values
select mode(actor) as value, count(distinct object_key) as object_count
from int_keyed_events
inner join int_actor_names using (actor_id)
where process = $process and actor is not null
group by lower(actor)
order by object_count desc, value;

-- name: state_values
select state as value, count(*) as object_count
from rpt_objects
where process = $process
group by state
order by state;

-- name: status_values
select status as value, current_count as object_count
from rpt_statuses
where process = $process and current_count > 0
order by current_count desc, value;

-- name: ending_values
select ending_status as value, object_count
from rpt_endings
where process = $process and not is_stall and object_count > 0
order by object_count desc, value;

-- name: variant_values
select path as value, object_count from fct_variants where process = $process order by variant_rank;

-- name: visited_values
select status as value, object_count
from rpt_statuses
where process = $process
order by object_count desc, value;

-- name: twice_values
select status as value, cast(sum(object_count) as bigint) as object_count
from (select path_key, status from path_steps group by path_key, status having count(*) > 1)
inner join selected_paths using (path_key)
group by status
order by object_count desc, value;
