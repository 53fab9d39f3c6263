-- One row per stay of the sampled objects, which the models are fitted on.
select
    entered.process,
    stays.object_id,
    stays.step,
    objects.path_key,
    entered.status,
    previous.status as previous_status,
    earlier.status as earlier_status,
    upcoming.status as next_status,
    objects.started_at,
    stays.entered_at,
    -- How long a stay lasted before a gap is not known at all.
    case when stays.end_reason = 'gap' then stays.entered_at else stays.left_at end as left_at,
    stays.is_start_known,
    stays.weight,
    actors.actor,
    stays.predictors
from {{ ref('int_timed_stays') }} as stays
inner join {{ ref('int_sampled_objects') }} as objects on stays.object_key = objects.object_key
left join {{ ref('int_statuses') }} as entered on stays.status_id = entered.status_id
left join {{ ref('int_statuses') }} as previous on stays.previous_id = previous.status_id
left join {{ ref('int_statuses') }} as earlier on stays.earlier_id = earlier.status_id
left join {{ ref('int_statuses') }} as upcoming on stays.next_id = upcoming.status_id
left join {{ ref('int_actor_names') }} as actors on stays.actor_id = actors.actor_id
