-- One row per way in which rows were put under another process than their own, with its note.
{{ config(materialized='ephemeral') }}

with counts as (
    select
        is_empty,
        count(distinct object_id) as object_count
    from {{ ref('int_passed_objects') }}
    group by is_empty
)

select
    case when is_empty then 'empty_process' else 'passed' end as topic,
    {{ as_text('object_count') }} || case when object_count = 1 then ' object' else ' objects' end
    || case
        when is_empty then ' had rows with no process. Those count under the process of the others.'
        else ' passed to another process. The whole history of each counts under its latest one.'
    end as message
from counts
