-- One row per thing that a reader of the results should know.
select
    {{ as_text('null') }} as process,
    'source' as analysis,
    topic,
    message
from {{ ref('stg_source_notes') }}
union all
select
    {{ as_text('null') }} as process,
    'source' as analysis,
    topic,
    message
from {{ ref('int_process_notes') }}
union all
select
    process,
    'flow' as analysis,
    topic,
    message
from {{ ref('int_flow_notes') }}
union all
select
    {{ as_text('null') }} as process,
    'source' as analysis,
    topic,
    message
from {{ ref('int_time_notes') }}
union all
select
    process,
    analysis,
    topic,
    message
from {{ source('inferred', 'notes') }}
