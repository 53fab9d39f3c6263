-- One row per tied event, with its place by the first rule that tells it from the others.
{{ config(materialized='view') }}
{{ may_read(['int_ties_by_chain']) }}

with tied as (
    select * from {{ ref('int_tied_events') }}
)

select
    tied.row_id,
    tied.is_resent,
    row_number() over (
        partition by tied.tie_id
        order by
            try_cast(tied.order_text as decimal(38, 9)) nulls last,
            tied.order_text nulls last,
            {% if var('has_from', true) %}
                chained.chain_position nulls last,
            {% endif %}
            tied.file_position,
            supported.support_position nulls last,
            tied.row_hash,
            tied.row_id
    ) as tie_rank
from tied
{% if var('has_from', true) %}
    left join {{ ref('int_ties_by_chain') }} as chained on tied.row_id = chained.row_id
{% endif %}
left join {{ ref('int_ties_by_support') }} as supported
    on tied.tie_id = supported.tie_id and tied.status_id = supported.status_id
