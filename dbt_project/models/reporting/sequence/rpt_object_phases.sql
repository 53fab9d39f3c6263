-- One row per object, when phases are asked for.
select
    phases.process,
    paths.object_id,
    phases.phase,
    phases.probability
from {{ source('inferred', 'path_phases') }} as phases
inner join {{ ref('int_path_codes') }} as codes
    on phases.process = codes.process and phases.path_code = codes.path_code
inner join {{ ref('int_paths') }} as paths on codes.path_key = paths.path_key
