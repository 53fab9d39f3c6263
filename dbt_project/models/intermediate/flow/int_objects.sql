-- One row per object: its present stay, and whether and when it finished. Every later clock and
-- label starts from here.
{{ config(materialized='view') }}
{{ may_read(['int_stay_work']) }}

{% set has_work = var('shape', 'events') == 'activities' %}
{# An activity finishes its object only once it is completed. #}
{% set finished_at = 'work.completed_at' if has_work else
    'case when verdicts.ending_step is not null then coalesce(ending.entered_at, paths.last_changed_at) end' %}

select
    paths.object_key,
    paths.object_id,
    paths.path_key,
    paths.started_at,
    paths.last_changed_at,
    paths.last_activity_at,
    paths.deleted_at,
    paths.is_start_known,
    verdicts.process,
    verdicts.status,
    verdicts.status_id,
    verdicts.previous_id,
    verdicts.earlier_id,
    verdicts.step,
    verdicts.step_count,
    verdicts.reopen_count,
    coalesce(present.entered_at, paths.last_changed_at) as entered_at,
    coalesce(present.is_start_known, paths.is_last_start_known) as is_entry_known,
    {{ given_or_null('predictors', 'coalesce(present.predictors, paths.predictors)') }}
        as predictors,
    {{ finished_at }} as finished_at,
    {{ finished_at }} is not null as is_finished,
    case when {{ finished_at }} is not null then verdicts.ending_status end as ending_status,
    {{ is_shape('milestones') }}
    and verdicts.ending_step is not null
    and not coalesce(ending.is_start_known, paths.is_last_start_known) as is_finish_untimed,
    {% for value in ['weight', 'attributes'] %}
        {{ given_or_null(value, 'paths.' ~ value) }} as {{ value }},
    {% endfor %}
    actors.actor
from {{ ref('int_paths') }} as paths
inner join {{ ref('int_path_verdicts') }} as verdicts on paths.path_key = verdicts.path_key
left join {{ ref('int_earlier_stays') }} as present
    on paths.object_key = present.object_key and verdicts.step = present.step
left join {{ ref('int_earlier_stays') }} as ending
    on paths.object_key = ending.object_key and verdicts.ending_step = ending.step
{% if has_work %}
    left join {{ ref('int_stay_work') }} as work
        on paths.object_key = work.object_key and verdicts.ending_step = work.step
{% endif %}
left join {{ ref('int_actor_names') }} as actors
    on {{ given_or_null('actor_id', 'paths.actor_id') }} = actors.actor_id
