-- One row per usable source row, in order within its object and beside what comes before and after
-- it. This is the one sort of the log by time, and its one stored copy: stays and transitions are
-- views of it. Numbers stand for statuses, actors and files, since texts cost far more to store.
{% set object = 'process_id, object_id' if var('has_process', true) else 'object_id' %}
{% set in_order = 'partition by ' ~ object ~ ' order by event_at, tie_rank' %}
{% set has_from, has_actor = var('has_from', true), var('has_actor', true) %}
{% set carried_values = given_values(['weight', 'actor_id']) %}
{% set named_columns = numbered_columns('attribute') + numbered_columns('predictor') %}

with events as (
    select
        usable.*,
        {% if has_actor %}
            actors.actor_id,
            actors.owner_id,
        {% endif %}
        case when usable.is_from_source then usable.row_number end as source_row_number,
        cast(coalesce(ties.tie_rank, 0) as integer) as tie_rank
    from {{ ref('int_events') }} as usable
    left join {{ ref('int_tie_ranks') }} as ties on usable.row_id = ties.row_id
    {% if has_actor %}
        left join {{ ref('int_actor_names') }} as actors
            on usable.process_id = actors.process_id and usable.actor = actors.actor
    {% endif %}
    where ties.is_resent is not true
),

ordered as (
    select
        object_id,
        status_id,
        {{ 'from_id' if has_from else 'cast(null as integer)' }} as from_id,
        event_at,
        source_id,
        source_row_number as row_number,
        is_deleted,
        is_start_known,
        {{ 'created_at' if has_from else 'cast(null as timestamp)' }} as created_at,
        {% for column in carried_values + named_columns %}
            {{ last_known(column) }} over so_far as {{ column }},
        {% endfor %}
        {% for column in carried_values %}
            lead({{ column }}) over ({{ in_order }}) as next_{{ column }},
        {% endfor %}
        {% if has_actor %}
            owner_id,
            {{ last_known('owner_id') }}
                over ({{ in_order }} rows between unbounded preceding and 1 preceding)
                as previous_owner_id,
        {% endif %}
        first_value(row_id) over so_far as object_key,
        cast(row_number() over so_far as integer) as event_number,
        lag(case when not is_deleted then status_id end) over ({{ in_order }}) as previous_id,
        lag(status_id, 2) over ({{ in_order }}) as earlier_id,
        lead(status_id) over ({{ in_order }}) as next_id,
        lead(event_at) over ({{ in_order }}) as next_at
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
    ordered.earlier_id,
    ordered.next_id,
    ordered.event_at,
    ordered.next_at,
    {% for value in carried_values %}
        ordered.{{ value }},
        case
            when ordered.next_id is not null
                then coalesce(ordered.next_{{ value }}, ordered.{{ value }})
        end as next_{{ value }},
    {% endfor %}
    {% for kind in ['attribute', 'predictor'] if numbered_columns(kind) %}
        {{ named_values(kind, 'ordered', 'run') }} as {{ kind }}s,
    {% endfor %}
    {% if has_actor %}
        -- On a hand-off, the owner that it came from.
        case when ordered.owner_id != ordered.previous_owner_id then ordered.previous_owner_id end
            as sender_id,
    {% endif %}
    ordered.source_id,
    ordered.row_number,
    ordered.is_deleted,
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
