-- One row per span and sampled object that has a target for it, whether or not it has begun it.
with first_matches as (
    select
        span_id,
        attributes,
        min(target_id) as target_id
    from {{ ref('int_target_matches') }}
    where {{ var('has_targets', true) }}
    group by span_id, attributes
)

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
inner join first_matches on objects.attributes is not distinct from first_matches.attributes
inner join {{ ref('int_spans') }} as spans
    on objects.process = spans.process and first_matches.span_id = spans.span_id
inner join {{ ref('stg_spans') }} as targets on first_matches.target_id = targets.target_id
