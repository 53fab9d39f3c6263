-- One row per span, and per target of a span, in words.
select
    span_id,
    span,
    target_id,
    words
from {{ ref('stg_spans') }}
