-- One row per usable source row, in order within its object, repeats included.
with events as (
    select
        usable.*,
        coalesce(ties.tie_rank, 0) as tie_rank
    from {{ ref('stg_events') }} as usable
    left join {{ ref('int_tie_ranks') }} as ties on usable.row_id = ties.row_id
    where ties.is_resent is not true
),

ordered as (
    select
        process,
        object_id,
        status,
        from_status,
        event_at,
        source,
        case when is_from_source then row_number end as row_number,
        is_deleted,
        is_start_known,
        created_at,
        row_number() over so_far as event_number,
        lag(case when not is_deleted then status end) over (
            partition by process, object_id order by event_at, tie_rank
        ) as previous_status,
        {% for column in numbered_columns('attribute') + numbered_columns('predictor') %}
            {{ last_known(column) }} over so_far as {{ column }},
        {% endfor %}
        {{ last_known('weight') }} over so_far as weight,
        {{ last_known('actor') }} over so_far as actor
    from events
    window so_far as (
        partition by process, object_id order by event_at, tie_rank
        rows between unbounded preceding and current row
    )
)

select
    ordered.process,
    ordered.object_id,
    ordered.event_number,
    ordered.status,
    ordered.from_status,
    ordered.previous_status,
    ordered.event_at,
    ordered.weight,
    ordered.actor,
    {{ named_values('attribute', 'ordered', 'run') }} as attributes,
    {{ named_values('predictor', 'ordered', 'run') }} as predictors,
    ordered.source,
    ordered.row_number,
    ordered.is_deleted,
    case
        when ordered.event_number > 1 then null
        when
            ordered.from_status is null
            then case when ordered.is_start_known then ordered.event_at end
        when ordered.created_at <= ordered.event_at then ordered.created_at
    end as created_at,
    coalesce(
        {{ var('collapse_repeats', true) }}
        and not ordered.is_deleted
        and ordered.status = ordered.previous_status
        and ordered.status = coalesce(ordered.from_status, ordered.status),
        false
    ) or (ordered.is_deleted and ordered.previous_status is null) as is_repeat
from ordered
cross join {{ ref('stg_run') }} as run  -- noqa: AL05, ST11
