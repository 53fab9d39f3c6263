-- One row per process and span. One that ends in the statuses of other processes is theirs alone.
{{ config(materialized='ephemeral') }}

with ends as (
    select distinct
        process,
        span_id
    from {{ ref('int_named_statuses') }}
    where role = 'to'
)

select
    processes.process,
    spans.span_id,
    spans.span,
    spans.from_statuses,
    spans.to_statuses,
    spans.words as target
from {{ ref('int_processes') }} as processes
inner join {{ ref('stg_spans') }} as spans on spans.target_id is null
left join ends on processes.process = ends.process and spans.span_id = ends.span_id
where
    ends.span_id is not null
    or spans.span_id not in (select anywhere.span_id from ends as anywhere)
