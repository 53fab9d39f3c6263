-- One row per recorded change of a live table, less those that a bad extract only seemed to show.
{{ config(materialized='view') }}

{# Fewer objects than this may have left and come back for reasons of their own. #}
{% set fewest_returned = 5 %}
{# The share of an extract's missing objects that counts as most of them. #}
{% set majority = 0.5 %}

with placed as (
    {{ under_latest_process(ref('recorded_statuses'), ref('int_passed_objects')) }}
),

records as (
    select
        *,
        {{ status_key('process') }} as process_key,
        -- Reading the same extract again records nothing, and so does not count.
        dense_rank() over (order by recorded_at) as extract_number
    from placed
    where {{ is_shape('current') }}
    -- A change of process is recorded as a delete beside a new object. In format 1, so was a new
    -- spelling of it.
    qualify row_number() over (
        partition by process_key, object_id, recorded_at order by is_deleted, object_key
    ) = 1
),

absences as (
    select
        *,
        coalesce(
            is_missing
            and lead(extract_number) over same_object = extract_number + 1
            and not lead(is_deleted) over same_object,
            false
        ) as is_back,
        is_back
        and lead({{ status_key('status') }}) over same_object = {{ status_key('status') }}
            as is_back_unchanged
    from records
    window same_object as (partition by process_key, object_id order by recorded_at)
),

-- If most of an extract's missing objects came back, unchanged or in numbers, then those that moved
-- meanwhile were not deleted either.
real_records as (
    select
        *,
        (status, weight, actor, extras, is_deleted) as recorded_values
    from absences
    window same_loss as (partition by extract_number, is_missing)
    qualify not (
        is_back_unchanged
        or (is_back and avg(cast(is_back_unchanged as integer)) over same_loss > {{ majority }})
        or (
            is_back
            and avg(cast(is_back as integer)) over same_loss > {{ majority }}
            and sum(cast(is_back as integer)) over same_loss >= {{ fewest_returned }}
        )
    )
)

select
    object_key,
    process,
    process_key,
    object_id,
    status,
    weight,
    actor,
    extras,
    is_deleted,
    changed_at,
    recorded_at
from real_records
qualify
    recorded_values is distinct from
    lag(recorded_values) over (partition by process_key, object_id order by recorded_at)
