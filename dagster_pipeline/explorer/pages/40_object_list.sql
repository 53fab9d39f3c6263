-- name: object_list
select
    object_id,
    objects.status,
    objects.state,
    objects.actor,
    objects.weight,
    objects.started_at,
    case when not objects.is_finish_untimed then objects.finished_at end as finished_at,
    objects.ending_status,
    objects.cycle_seconds,
    case
        when objects.state in ('active', 'stuck')
            then epoch(getvariable('as_of') - objects.entered_at)
    end as age_seconds,
    objects.step_count,
    chances.probability as success_probability,
    worth.expected_value,
    objects.attributes,
    (select count(*) from selected) as total
from int_object_states as objects
semi join selected using (object_key)
left join published.rpt_outcome_predictions as chances using (process, object_id)
left join published.rpt_object_values as worth using (process, object_id)
where process = $process
order by objects.started_at desc, object_id asc
limit $list_rows;

-- name: listed
-- Which columns of that list have anything to show.
select
    count(actor) > 0 as actor,
    count(weight) > 0 as weight,
    count(attributes) > 0 as attributes,
    count(finished_at) > 0 as finished,
    count(*) filter (finished_at is null and deleted_at is null) > 0 as open,
    exists(from rpt_outcome_predictions where process = $process) as chance,
    exists(from rpt_object_values where process = $process) as value
from rpt_objects
where process = $process;
