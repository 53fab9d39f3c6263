-- One row per span and sampled object that has a target for it, whether or not it has begun it.
select
    objects.process,
    spans.span_id,
    spans.span,
    spans.from_statuses is not null as has_from,
    objects.object_id,
    targets.seconds,
    targets.is_working_time
from {{ ref('int_objects') }} as objects
inner join {{ ref('int_sampled_objects') }} as sampled on objects.object_key = sampled.object_key
inner join {{ ref('int_chosen_targets') }} as chosen
    on objects.attributes is not distinct from chosen.attributes
inner join {{ ref('int_spans') }} as spans
    on objects.process = spans.process and chosen.span_id = spans.span_id
inner join {{ ref('stg_spans') }} as targets on chosen.target_id = targets.target_id
