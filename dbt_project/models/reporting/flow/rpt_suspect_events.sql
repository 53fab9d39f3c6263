-- One row per stay whose opening row was probably recorded wrongly.
select
    suspects.process,
    events.object_id,
    suspects.step,
    suspects.status,
    suspects.suggested_status,
    suspects.error_probability,
    events.event_at,
    sources.source,
    events.row_number,
    previous.status as previous_status,
    upcoming.status as next_status
from {{ ref('int_suspect_steps') }} as suspects
inner join {{ ref('int_keyed_stays') }} as stays
    on suspects.object_key = stays.object_key and suspects.step = stays.step
inner join {{ ref('int_keyed_events') }} as events
    on stays.object_key = events.object_key and stays.event_number = events.event_number
left join {{ ref('int_statuses') }} as previous on stays.previous_id = previous.status_id
left join {{ ref('int_statuses') }} as upcoming on stays.next_id = upcoming.status_id
left join {{ ref('int_sources') }} as sources on events.source_id = sources.source_id
