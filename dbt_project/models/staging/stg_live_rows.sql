-- One row per row of a live table, with what would be recorded of it.
{% set parts = [] %}
{% for column in carried_columns() %}
    {% do parts.extend(['run.' ~ column ~ '_name', 'live.' ~ column]) %}
{% endfor %}

select
    live.*,
    {{ as_text('length(live.process)') }} || ':' || live.process || live.object_id as object_key,
    {{ json_text(parts) }} as extras,
    run.started_at as recorded_at,
    coalesce(live.rejection_reason, case
        when
            min({{ status_key('live.status') }}) over same_object
            != max({{ status_key('live.status') }}) over same_object
            then 'two statuses in one snapshot'
    end) as reason
from {{ ref('stg_source_rows') }} as live
cross join {{ source('raw', 'run') }} as run
where {{ is_shape('current') }}
window same_object as (partition by live.process, live.object_id)
