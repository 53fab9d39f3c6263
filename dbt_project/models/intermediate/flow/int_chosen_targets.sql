-- One row per span and set of attributes that has a target for it: the first that applies.
{{ config(materialized='ephemeral') }}

select
    span_id,
    attributes,
    min(target_id) as target_id
from {{ ref('int_target_matches') }}
where {{ var('has_targets', true) }}
group by span_id, attributes
