-- One row per span and object, with its calendar time in the statuses in which work is done.
{{ config(materialized='ephemeral') }}

select
    bounds.span_id,
    bounds.object_key,
    round(
        sum({{ seconds_between('stays.entered_at', 'least(stays.left_at, bounds.until_at)') }}), 6
    ) as active_seconds
from {{ ref('int_keyed_stays') }} as stays
inner join {{ ref('int_statuses') }} as statuses on stays.status_id = statuses.status_id
inner join {{ ref('int_named_statuses') }} as named
    on statuses.process = named.process and statuses.status = named.status and named.role = 'active'
inner join {{ ref('int_span_bounds') }} as bounds
    on
        stays.object_key = bounds.object_key
        and stays.entered_at >= bounds.started_at
        and stays.entered_at < bounds.until_at
group by bounds.span_id, bounds.object_key
