-- One row per stay that an object finished in, or counts as being in, though another follows it.
-- All other objects have what is needed of their last stay in int_paths.
with objects as (
    select
        paths.object_key,
        verdicts.step,
        verdicts.ending_step
    from {{ ref('int_paths') }} as paths
    inner join {{ ref('int_path_verdicts') }} as verdicts on paths.path_key = verdicts.path_key
    where verdicts.ending_step < verdicts.step_count
)

select
    stays.object_key,
    stays.step,
    stays.entered_at,
    {% for value in given_values(['predictors']) %}
        stays.{{ value }},
    {% endfor %}
    stays.is_start_known
from {{ ref('int_keyed_stays') }} as stays
inner join objects on stays.object_key = objects.object_key
where stays.step in (objects.step, objects.ending_step)
