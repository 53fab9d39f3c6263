-- One row per row of a live table, with what would be recorded of it.
{{ config(materialized='view') }}

{% set parts = [] %}
{% for column in carried_columns() %}
    {% do parts.extend(['run.' ~ column ~ '_name', 'live.' ~ column]) %}
{% endfor %}

with live as (
    select
        *,
        {{ status_key('process') }} as process_key
    from {{ ref('int_source_rows') }}
    where {{ is_shape('current') }}
),

-- An object keeps the key of its first record, however its process is spelled now.
recorded as (
    select
        {{ status_key('process') }} as process_key,
        object_id,
        max_by(object_key, (not is_deleted, recorded_at)) as object_key
    from {{ ref('stg_recorded_statuses') }}
    where dbt_valid_to is null
    group by process_key, object_id
)

select
    live.*,
    coalesce(
        recorded.object_key,
        {{ as_text('length(live.process_key)') }} || ':' || live.process_key || live.object_id
    ) as object_key,
    {{ json_text(parts) }} as extras,
    run.started_at as recorded_at,
    coalesce(live.rejection_reason, case
        when
            min({{ status_key('live.status') }}) over same_object
            != max({{ status_key('live.status') }}) over same_object
            then 'two statuses in one snapshot'
    end) as reason
from live
left join recorded
    on live.process_key = recorded.process_key and live.object_id = recorded.object_id
cross join {{ ref('stg_run') }} as run
window same_object as (partition by live.process_key, live.object_id)
