-- One row per usable source row, in order within its object. This is the one sort of the log by
-- time. Numbers stand for objects, statuses and files, since texts cost far more to sort and store.
{% set object = 'process_id, object_id' if var('has_process', true) else 'object_id' %}
{% set in_order = 'partition by ' ~ object ~ ' order by event_at, tie_rank' %}
{% set numbered_values = numbered_columns('attribute') + numbered_columns('predictor') %}

with events as (
    select
        usable.*,
        case when usable.is_from_source then usable.row_number end as source_row_number,
        cast(coalesce(ties.tie_rank, 0) as integer) as tie_rank
    from {{ ref('int_events') }} as usable
    left join {{ ref('int_tie_ranks') }} as ties on usable.row_id = ties.row_id
    where ties.is_resent is not true
),

ordered as (
    select
        object_id,
        status_id,
        {{ 'from_id' if var('has_from', true) else 'cast(null as integer)' }} as from_id,
        event_at,
        source_id,
        source_row_number as row_number,
        is_deleted,
        is_start_known,
        created_at,
        {% for column in given_values(['weight', 'actor']) + numbered_values %}
            {{ last_known(column) }} over so_far as {{ column }},
        {% endfor %}
        {% if var('has_actor', true) %}
            -- Only such a row can be a hand-off.
            coalesce(actor != lag(actor) over ({{ in_order }}), actor is not null) as is_new_actor,
        {% endif %}
        first_value(row_id) over so_far as object_key,
        cast(row_number() over so_far as integer) as event_number,
        lag(case when not is_deleted then status_id end) over ({{ in_order }}) as previous_id,
        lead(false, 1, true) over ({{ in_order }}) as is_last
    from events
    window so_far as ({{ in_order }} rows between unbounded preceding and current row)
)

select
    ordered.object_key,
    ordered.object_id,
    ordered.event_number,
    ordered.status_id,
    ordered.from_id,
    ordered.previous_id,
    ordered.event_at,
    {% for value in given_values(['weight', 'actor']) %}
        ordered.{{ value }},
    {% endfor %}
    {% for kind in ['attribute', 'predictor'] if numbered_columns(kind) %}
        {{ named_values(kind, 'ordered', 'run') }} as {{ kind }}s,
    {% endfor %}
    {% if var('has_actor', true) %}
        ordered.is_new_actor,
    {% endif %}
    ordered.source_id,
    ordered.row_number,
    ordered.is_deleted,
    ordered.is_last,
    case
        when ordered.event_number > 1 then null
        when ordered.from_id is null then case when ordered.is_start_known then ordered.event_at end
        when ordered.created_at between {{ earliest_time() }} and ordered.event_at
            then ordered.created_at
    end as created_at,
    coalesce(
        {{ var('collapse_repeats', true) }}
        and not ordered.is_deleted
        and ordered.status_id = ordered.previous_id
        and ordered.status_id = coalesce(ordered.from_id, ordered.status_id),
        false
    ) or (ordered.is_deleted and ordered.previous_id is null) as is_repeat
from ordered
cross join {{ ref('int_run') }} as run  -- noqa: AL05, ST11
