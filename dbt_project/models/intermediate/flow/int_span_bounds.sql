-- One row per span and object that was seen to start it: how it stands, and up to when it counts.
{{ config(materialized='ephemeral') }}
{{ may_read(['int_span_paths', 'int_span_statuses', 'int_keyed_stays']) }}

with objects as (
    select * from {{ ref('int_objects') }}
),

spans as (
    select
        process,
        0 as span_id,
        object_key,
        status_id,
        attributes,
        started_at,
        finished_at as reached_at,
        cast(null as timestamp) as bypassed_at,
        deleted_at,
        is_finish_untimed as is_end_untimed
    from objects
    where is_start_known
    {% if var('has_spans', true) %}
        union all
        select
            objects.process,
            paths.span_id,
            objects.object_key,
            objects.status_id,
            objects.attributes,
            first_stays.entered_at as started_at,
            -- Of two statuses that are stamped together, neither comes first.
            coalesce(tied_stays.entered_at, last_stays.entered_at) as reached_at,
            case
                when objects.is_finished and waypoints.status is null
                    then greatest(objects.finished_at, first_stays.entered_at)
            end as bypassed_at,
            objects.deleted_at,
            case
                when paths.end_step is null then objects.is_finish_untimed
                else {{ is_shape('milestones') }} and not last_stays.is_start_known
            end as is_end_untimed
        from objects
        inner join {{ ref('int_span_paths') }} as paths on objects.path_key = paths.path_key
        inner join {{ ref('int_keyed_stays') }} as first_stays
            on objects.object_key = first_stays.object_key and paths.start_step = first_stays.step
        left join {{ ref('int_keyed_stays') }} as last_stays
            on objects.object_key = last_stays.object_key and paths.end_step = last_stays.step
        left join {{ ref('int_keyed_stays') }} as tied_stays
            on
                objects.object_key = tied_stays.object_key
                and paths.earlier_end_step = tied_stays.step
                and first_stays.entered_at = tied_stays.entered_at
        left join {{ ref('int_span_statuses') }} as waypoints
            on
                objects.process = waypoints.process
                and objects.status = waypoints.status
                and paths.span_id = waypoints.span_id
                and waypoints.role = 'on the way'
        where first_stays.is_start_known
    {% endif %}
)

select
    spans.process,
    spans.span_id,
    spans.object_key,
    spans.status_id,
    spans.attributes,
    case
        when spans.reached_at is not null then 'reached'
        when spans.bypassed_at is not null then 'bypassed'
        when spans.deleted_at is not null then 'deleted'
        else 'open'
    end as state,
    spans.started_at,
    case
        when not spans.is_end_untimed
            then coalesce(spans.reached_at, spans.bypassed_at, spans.deleted_at, run.as_of)
    end as until_at
from spans
cross join {{ ref('int_run') }} as run
