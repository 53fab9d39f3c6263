-- One row per stay whose opening row was probably recorded wrongly.
select
    paths.process,
    paths.object_id,
    suspects.step,
    suspects.status,
    suspects.suggested_status,
    suspects.error_probability,
    events.event_at,
    events.source,
    events.row_number
from {{ source('inferred', 'path_suspects') }} as suspects
inner join {{ ref('int_paths') }} as paths
    on suspects.process = paths.process and suspects.path_code = paths.path_code
inner join {{ ref('fct_stays') }} as stays
    on
        paths.process = stays.process
        and paths.object_id = stays.object_id
        and suspects.step = stays.step
inner join {{ ref('fct_events') }} as events
    on
        stays.process = events.process
        and stays.object_id = events.object_id
        and stays.event_number = events.event_number
