-- One row per open object, if there is a success status. Like objects share a cell.
{# Weights in one cell differ by up to about 9%. #}
{% set weight_bins_per_doubling = 8 %}

select
    stays.process,
    stays.object_id,
    stays.status,
    stays.weight,
    stays.actor,
    stays.cell_id as stay_cell_id,
    succeeded.object_key is not null as has_succeeded,
    min(stays.object_id) over (
        partition by
            stays.process,
            stays.cell_id,
            stays.actor,
            sign(stays.weight),
            floor({{ weight_bins_per_doubling }} * log2(abs(stays.weight) + 1))
    ) as cell_id
from {{ ref('int_current_stays') }} as stays
left join {{ ref('int_successes') }} as succeeded on stays.object_key = succeeded.object_key
where
    not stays.is_finished
    and stays.process in (select named.process from {{ ref('int_success_statuses') }} as named)
