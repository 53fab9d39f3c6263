-- One row per thing that a reader of the results should know.
{% for source_notes in [ref('stg_source_notes'), ref('int_process_notes'), ref('int_time_notes')] %}
    select
        {{ as_text('null') }} as process,
        'source' as analysis,
        topic,
        message
    from {{ source_notes }}
    union all
{% endfor %}
select
    process,
    'flow' as analysis,
    topic,
    message
from {{ ref('int_flow_notes') }}
union all
select
    process,
    analysis,
    topic,
    message
from {{ source('inferred', 'notes') }}
