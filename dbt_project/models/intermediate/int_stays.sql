-- One row per stay, with what is known on entering and on leaving it.
with changes as (
    select
        *,
        -- The row says that it left a status that the history had not reached.
        coalesce(from_status != previous_status, from_status is not null)
        and not is_deleted as is_unchained,
        coalesce({{ var('collapse_repeats', true) }} and from_status = status, false) as is_edit
    from {{ ref('fct_events') }}
    where not is_repeat
),

-- Such a row opens two stays: first the one that it says it left.
entries as (
    select
        changes.process,
        changes.object_id,
        changes.event_number,
        sides.is_stated,
        changes.is_deleted,
        changes.weight,
        changes.actor,
        changes.attributes,
        changes.predictors,
        case when sides.is_stated then changes.from_status else changes.status end as status,
        case
            when
                sides.is_stated or changes.is_edit
                then coalesce(changes.created_at, changes.event_at)
            else changes.event_at
        end as event_at,
        case
            when
                sides.is_stated
                or changes.is_edit
                or (changes.event_number = 1 and changes.from_status is null)
                then changes.created_at is not null
            else true
        end as is_start_known
    from changes
    cross join (values {{ '(true), ' if var('has_from', true) }}(false)) as sides (is_stated)
    where not sides.is_stated or (changes.is_unchained and not changes.is_edit)
),

stays as (
    select
        *,
        count(case when not is_deleted then 1 end) over (
            partition by process, object_id order by event_number asc, is_stated desc
            rows between unbounded preceding and current row
        ) as step,
        lag(status) over in_order as previous_status,
        lag(status, 2) over in_order as earlier_status,
        lead(event_at) over in_order as left_at,
        lead(status) over in_order as following_status,
        lead(case when is_deleted then 'deleted' when is_start_known then 'moved' else 'gap' end)
            over in_order as end_reason,
        lead(weight) over in_order as exit_weight,
        lead(actor) over in_order as exit_actor
    from entries
    window in_order as (partition by process, object_id order by event_number asc, is_stated desc)
)

select
    process,
    object_id,
    step,
    event_number,
    status,
    event_at as entered_at,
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
    end_reason,
    case when end_reason = 'moved' then following_status end as next_status,
    case
        when
            end_reason = 'moved' and is_start_known
            then {{ seconds_between('event_at', 'left_at') }}
    end
        as duration_seconds
from stays
where not is_deleted
