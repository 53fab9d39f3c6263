-- One row per status that a setting names, in the log's spelling, with the role that it is given.
{{ config(materialized='view') }}

select distinct
    status_names.process,
    status_names.status,
    named.role,
    named.span_id,
    named.seconds,
    named.is_working_time,
    named.unit_seconds,
    named.unit_words,
    named.words
from {{ ref('stg_named_statuses') }} as named
inner join {{ ref('int_status_names') }} as status_names
    on status_names.status_key = {{ status_key('named.status') }}
