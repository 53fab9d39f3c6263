-- One row per target and set of attributes that it applies to. Values are matched as statuses are.
{{ config(materialized='ephemeral') }}

with kinds as (
    select distinct attributes from {{ ref('int_objects') }}
)

select
    targets.span_id,
    targets.target_id,
    kinds.attributes
from kinds
inner join {{ ref('stg_spans') }} as targets on targets.target_id is not null
where
    targets.attribute is null
    or {{ status_key(json_value('kinds.attributes', 'targets.attribute')) }}
    = {{ status_key('targets.attribute_value') }}
