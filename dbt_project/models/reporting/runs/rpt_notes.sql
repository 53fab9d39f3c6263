-- One row per thing that a reader of the results should know.
{{ may_read(['int_process_notes']) }}
{% set process_notes = ['int_process_notes'] if var('has_process', true) else [] %}

{% for source_notes in ['stg_source_notes', 'int_time_notes'] + process_notes %}
    select
        {{ as_text('null') }} as process,
        'source' as analysis,
        topic,
        message
    from {{ ref(source_notes) }}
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
