-- One row per object, when phases are asked for.
select
    paths.process,
    paths.object_id,
    phases.phase,
    phases.probability
from {{ source('inferred', 'path_phases') }} as phases
inner join
    {{ ref('int_paths') }} as paths
    on phases.process = paths.process and phases.path_code = paths.path_code
