-- One row per object and step that was probably recorded wrongly. As a table of its own, its size
-- is known to the joins that follow, which would otherwise hash every object.
select
    suspects.*,
    paths.object_key
from {{ source('inferred', 'path_suspects') }} as suspects
inner join {{ ref('int_path_codes') }} as codes
    on suspects.process = codes.process and suspects.path_code = codes.path_code
inner join {{ ref('int_paths') }} as paths on codes.path_key = paths.path_key
