-- One row per open object.
select
    objects.process,
    objects.object_id,
    {% for column in ['probability', 'probability_low', 'probability_high'] %}
        case when objects.has_succeeded then 1 else cells.{{ column }} end as {{ column }},
    {% endfor %}
    objects.has_succeeded
from {{ ref('int_outcome_objects') }} as objects
inner join {{ source('inferred', 'cell_outcomes') }} as cells
    on objects.process = cells.process and objects.cell_id = cells.cell_id
