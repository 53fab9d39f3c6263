-- One row per object: whether and when it finished. Every later clock and label starts from here.
{{ may_read(['int_stay_work']) }}
{% set has_work = var('shape', 'events') == 'activities' %}

with statuses as (
    select
        numbered.status_id,
        roles.process,
        roles.status,
        roles.ending_status,
        roles.is_terminal or roles.is_late_ending as can_end
    from {{ ref('int_statuses') }} as numbered
    inner join {{ source('inferred', 'status_roles') }} as roles
        on numbered.process = roles.process and numbered.status = roles.status
),

verdicts as (
    select
        path_key,
        max(step) as step,
        max(case when is_last then status_id end) as status_id,
        count(case when is_reopening then 1 end) as reopen_count,
        bool_or(is_last and is_ending) as is_finished,
        1 + coalesce(max(case when not is_ending then step end), 0) as ending_step
    from {{ ref('int_path_endings') }}
    group by path_key
),

endings as (
    select
        stays.object_key,
        stays.step,
        -- An activity finishes its object only once it is completed.
        {{ 'work.completed_at' if has_work else 'stays.entered_at' }} as finished_at,
        stays.is_start_known,
        statuses.ending_status
    from {{ ref('int_keyed_stays') }} as stays
    inner join statuses on stays.status_id = statuses.status_id
    {% if has_work %}
        inner join {{ ref('int_stay_work') }} as work
            on stays.object_key = work.object_key and stays.step = work.step
    {% endif %}
    where statuses.can_end
)

select
    paths.*,
    current_statuses.process,
    current_statuses.status,
    verdicts.status_id,
    verdicts.step,
    codes.step_count,
    verdicts.reopen_count,
    verdicts.is_finished and endings.finished_at is not null as is_finished,
    endings.ending_status,
    endings.finished_at,
    {{ is_shape('milestones') }} and endings.is_start_known is false as is_finish_untimed,
    {% for value in ['weight', 'attributes'] %}
        {{ given_or_null(value, 'latest.' ~ value) }} as {{ value }},
    {% endfor %}
    actors.actor,
    latest.event_at as last_activity_at
from {{ ref('int_paths') }} as paths
inner join verdicts on paths.path_key = verdicts.path_key
inner join {{ ref('int_path_codes') }} as codes on paths.path_key = codes.path_key
inner join statuses as current_statuses on verdicts.status_id = current_statuses.status_id
inner join {{ ref('int_keyed_events') }} as latest
    on paths.object_key = latest.object_key and latest.next_id is null
left join {{ ref('int_actor_names') }} as actors
    on {{ given_or_null('actor_id', 'latest.actor_id') }} = actors.actor_id
left join endings
    on
        paths.object_key = endings.object_key
        and verdicts.ending_step = endings.step
        and endings.finished_at is not null
