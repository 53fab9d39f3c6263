-- One row per stay, with what is known on entering and on leaving it.
with changes as (
    select
        *,
        -- The row says that it left a status that the history had not reached.
        coalesce(from_status != previous_status, from_status is not null) as is_unchained,
        coalesce({{ var('collapse_repeats', true) }} and from_status = status, false) as is_edit
    from {{ ref('fct_events') }}
    where not is_repeat
),

entries as (
    select
        process,
        object_id,
        2 * event_number as position,
        status,
        event_at,
        not is_edit as is_start_known,
        weight,
        actor,
        attributes,
        predictors
    from changes
    union all
    select
        process,
        object_id,
        2 * event_number - 1 as position,
        from_status as status,
        event_at,
        false as is_start_known,
        weight,
        actor,
        attributes,
        predictors
    from changes
    where is_unchained and not is_edit
),

stays as (
    select
        process,
        object_id,
        status,
        event_at as entered_at,
        is_start_known,
        weight,
        actor,
        attributes,
        predictors,
        cast(ceil(position / 2) as bigint) as event_number,
        row_number() over in_order as step,
        lag(status) over in_order as previous_status,
        lag(status, 2) over in_order as earlier_status,
        lead(event_at) over in_order as left_at,
        lead(status) over in_order as following_status,
        lead(is_start_known) over in_order as is_move,
        lead(weight) over in_order as exit_weight,
        lead(actor) over in_order as exit_actor
    from entries
    window in_order as (partition by process, object_id order by position)
)

select
    process,
    object_id,
    step,
    event_number,
    status,
    entered_at,
    left_at,
    is_start_known,
    weight,
    actor,
    attributes,
    predictors,
    previous_status,
    earlier_status,
    exit_weight,
    exit_actor,
    case when is_move then following_status end as next_status,
    case when is_move and is_start_known then {{ seconds_between('entered_at', 'left_at') }} end
        as duration_seconds,
    case when is_move then 'moved' when not is_move then 'gap' end as end_reason
from stays
