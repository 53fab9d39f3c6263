-- One row per spell: the stays in one status that only pauses separate, which share one clock.
{{ config(materialized='view') }}

{% set has_pauses = var('has_pauses', false) %}
{% set in_order = 'over (partition by object_key order by step)' %}
{% set in_spell = 'over (partition by object_key, spell order by step)' %}

with stays as (
    select
        *,
        {% if has_pauses %}
            coalesce(status_id != lag(status_id) {{ in_order }}, true) as is_first,
            coalesce(status_id != lead(status_id) {{ in_order }}, true) as is_last,
            lead(entered_at) {{ in_order }} as ended_at
        {% else %}
            true as is_last,
            left_at as ended_at
        {% endif %}
    from {{ ref('int_stay_clocks') }}
),

numbered as (
    select
        *,
        {{ 'count(case when is_first then 1 end) ' ~ in_order if has_pauses else 'step' }} as spell
    from stays
    where limit_seconds is not null
),

running_totals as (
    select
        *,
        {{ 'sum(used_seconds) ' ~ in_spell if has_pauses else 'used_seconds' }} as spell_seconds
    from numbered
),

crossings as (
    select
        *,
        -- The reading at which this stay passed the limit, if it did.
        case
            when spell_seconds > limit_seconds and spell_seconds - used_seconds <= limit_seconds
                then first_reading + limit_seconds - (spell_seconds - used_seconds)
        end as passing_reading
    from running_totals
),

crossing_times as (
    select
        crossings.*,
        {{ moment_of('piece', 'crossings.passing_reading', 'crossings.entered_at') }} as passed_at
    from crossings
    {{ join_piece_that(
        'passes', 'piece', 'crossings.passing_reading', 'crossings.is_working_time'
    ) }}
),

spells as (
    select
        *,
        {{ 'min(passed_at) ' ~ in_spell if has_pauses else 'passed_at' }} as overdue_since_at
    from crossing_times
)

select
    object_key,
    status_id,
    is_measured,
    spell_seconds,
    overdue_since_at,
    ended_at,
    left_at is null as is_current
from spells
where is_last
