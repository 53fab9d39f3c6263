-- One row per sampled stay, as the models learn from it. In a table of milestones, an ending at an
-- unknown time is still a known move. If the models did not see it, they would expect no open order
-- to be cancelled. So the stay before it borrows the length of the latest completed stay in its
-- status (sequential hot-deck imputation). No published stay or edge has such a length.
{{ config(materialized='ephemeral') }}

{% set in_order = 'over (partition by process, object_id order by step)' %}

-- depends_on: {{ ref('int_run') }}
{% if var('shape', 'events') == 'milestones' %}
    with stays as (
        select
            *,
            lead(case when not is_start_known then status end) {{ in_order }} as untimed_ending,
            lead(entered_at) {{ in_order }} as ended_by_at,
            {{ last_known(
                'case when next_status is not null then '
                ~ seconds_between('entered_at', 'left_at') ~ ' end'
            ) }} over (
                partition by process, status order by entered_at, left_at, object_id, step
                rows between unbounded preceding and current row
            ) as borrowed_seconds
        from {{ ref('int_sampled_stays') }}
    ),

    -- The ending came no later than the row's last update, if that is known, or else than as_of.
    imputed as (
        select
            stays.*,
            case
                when stays.untimed_ending is not null
                    then least(
                        {{ add_seconds('stays.entered_at', 'coalesce(stays.borrowed_seconds, 0)') }},
                        coalesce(nullif(stays.ended_by_at, stays.entered_at), run.as_of)
                    )
            end as imputed_at
        from stays
        cross join {{ ref('int_run') }} as run
    )

    select
        process,
        object_id,
        step,
        path_key,
        status,
        previous_status,
        earlier_status,
        coalesce(next_status, untimed_ending) as next_status,
        started_at,
        coalesce(lag(imputed_at) {{ in_order }}, entered_at) as entered_at,
        coalesce(imputed_at, left_at) as left_at,
        is_start_known or step > 1 as is_start_known,
        weight,
        actor,
        predictors
    from imputed
{% else %}
    select * from {{ ref('int_sampled_stays') }}
{% endif %}
