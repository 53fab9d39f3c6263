-- One row per thing that the loader chose or noticed.
select
    topic,
    message
from {{ source('raw', 'source_notes') }}
