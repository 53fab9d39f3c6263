-- One row per thing that a reader of the spans and targets should know.
{{ config(materialized='ephemeral') }}

select
    {{ as_text('null') }} as process,
    'unused_target' as topic,
    'No object has ' || attribute || ' ' || attribute_value || ', so the target of ' || words
    || ' for ' || span || ' applies to none.' as message
from {{ ref('stg_spans') }}
where
    attribute is not null
    and target_id not in (select matches.target_id from {{ ref('int_target_matches') }} as matches)
union all
select
    process,
    'unknown_starts' as topic,
    'The log does not say when ' || {{ as_text('count(*)') }} || ' of the objects got their first '
    || 'status. Spans and targets that begin there leave them out.' as message
from {{ ref('int_objects') }}
where not is_start_known
group by process
