-- One row per unfinished object: what lies ahead of it, and whether to chase it.
{# Above this stuck probability, an object is chased after those that can still be saved. #}
{% set doubtful_probability = 0.25 %}
{# Below this share of stays that never end, a default limit is worded as if all of them did. #}
{% set negligible_share = 0.05 %}

with objects as (
    select
        stays.object_key,
        stays.process,
        stays.object_id,
        stays.status,
        stays.entered_at,
        stays.age_seconds,
        likeliest.next_status,
        likeliest.probability as next_status_probability,
        outlooks.remaining_p10_seconds,
        outlooks.remaining_p50_seconds,
        outlooks.remaining_p90_seconds,
        chances.stuck_probability,
        chances.is_stuck,
        limits.limit_seconds,
        coalesce(limits.declared_limit, {{ in_words('limits.limit_seconds') }}) as limit_in_words,
        case
            when limits.declared_limit is not null then '; the limit is '
            when limits.never_moves_share < {{ negligible_share }} then '; 90% leave within '
            else '; of those that leave, 90% do so within '
        end as limit_kind,
        spells.overdue_since_at,
        {{ in_words_of('limits', 'coalesce(spells.spell_seconds, stays.age_seconds)') }}
            as time_in_words,
        alerts.span,
        alerts.due_at,
        alerts.breach_probability,
        coalesce(alerts.is_late, false) as is_late,
        coalesce(alerts.is_at_risk, false) as is_at_risk,
        alerts.reason as target_reason
    from {{ ref('int_current_stays') }} as stays
    inner join {{ ref('int_stuck_chances') }} as chances on stays.object_key = chances.object_key
    inner join {{ ref('int_limits') }} as limits
        on stays.process = limits.process and stays.status = limits.status
    left join {{ source('inferred', 'cell_outlooks') }} as outlooks
        on stays.process = outlooks.process and stays.cell_id = outlooks.cell_id
    left join {{ source('inferred', 'cell_next_statuses') }} as likeliest
        on
            stays.process = likeliest.process
            and stays.cell_id = likeliest.cell_id
            and likeliest.next_rank = 1
    left join {{ ref('int_spells') }} as spells
        on stays.object_key = spells.object_key and spells.is_current
    left join {{ ref('int_span_alerts') }} as alerts on stays.object_key = alerts.object_key
),

explained as (
    select
        *,
        nullif(concat_ws(
            '; ',
            target_reason,
            case
                when overdue_since_at is not null
                    then
                        case when time_in_words = limit_in_words then 'just over ' else '' end
                        || time_in_words || ' in ' || status || limit_kind || limit_in_words
                when is_stuck then time_in_words || ' in ' || status
            end,
            case when is_stuck then 'unlikely to move by itself' end
        ), '') as reason
    from objects
)

select
    objects.process,
    objects.object_id,
    objects.status,
    objects.entered_at,
    objects.age_seconds,
    objects.next_status,
    objects.next_status_probability,
    objects.remaining_p10_seconds,
    objects.remaining_p50_seconds,
    objects.remaining_p90_seconds,
    {{ add_seconds('run.as_of', 'objects.remaining_p10_seconds') }} as finish_p10_at,
    {{ add_seconds('run.as_of', 'objects.remaining_p50_seconds') }} as finish_p50_at,
    {{ add_seconds('run.as_of', 'objects.remaining_p90_seconds') }} as finish_p90_at,
    objects.stuck_probability,
    objects.is_stuck,
    objects.limit_seconds,
    objects.overdue_since_at is not null as is_overdue,
    objects.overdue_since_at,
    objects.reason,
    latest.actor,
    latest.weight,
    latest.attributes,
    latest.last_activity_at,
    replace(
        replace(run.url_template, '{id}', {{ url_part('objects.object_id') }}),
        '{process}', {{ url_part('objects.process') }}
    ) as url,
    -- First what can still be saved: those at risk, the soonest due first, and then the longest
    -- overdue. Then the rest, the youngest first.
    case
        when objects.reason is not null
            then row_number() over (
                partition by objects.process
                order by
                    objects.reason is null asc,
                    objects.is_stuck asc,
                    case
                        when objects.stuck_probability > {{ doubtful_probability }}
                            then objects.age_seconds
                        else 0
                    end asc,
                    objects.is_at_risk desc,
                    coalesce(objects.due_at, objects.overdue_since_at) asc nulls last,
                    objects.object_id asc
            )
    end as chase_rank,
    objects.is_at_risk,
    objects.is_late,
    objects.span,
    objects.due_at,
    objects.breach_probability
from explained as objects
inner join {{ ref('int_objects') }} as latest on objects.object_key = latest.object_key
cross join {{ ref('int_run') }} as run
