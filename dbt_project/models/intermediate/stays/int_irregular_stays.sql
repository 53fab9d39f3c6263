-- One row per stay of an irregular object. Only these objects are sorted a second time.
{% set in_order = 'partition by object_key order by entry_order' %}

with changes as (
    select
        *,
        -- The row says that it left a status that the history had not reached.
        coalesce(from_id != previous_id, from_id is not null) and not is_deleted as is_unchained,
        coalesce({{ var('collapse_repeats', true) }} and from_id = status_id, false) as is_edit
    from {{ ref('int_keyed_events') }}
    where
        not is_repeat
        and object_key in (
            select irregular.object_key from {{ ref('int_irregular_objects') }} as irregular
        )
),

-- Such a row opens two stays: first the one that it says it left.
entries as (
    select
        changes.object_key,
        changes.object_id,
        changes.event_number,
        2 * changes.event_number - cast(sides.is_stated as integer) as entry_order,
        changes.is_deleted,
        {% for value in given_values() %}
            changes.{{ value }},
        {% endfor %}
        case when sides.is_stated then changes.from_id else changes.status_id end as status_id,
        case
            when
                sides.is_stated or changes.is_edit
                then coalesce(changes.created_at, changes.event_at)
            else changes.event_at
        end as entered_at,
        case
            when
                sides.is_stated
                or changes.is_edit
                or (changes.event_number = 1 and changes.from_id is null)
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
        count(case when not is_deleted then 1 end)
            over ({{ in_order }} rows between unbounded preceding and current row) as step,
        {% for value in given_values(['weight', 'actor_id']) %}
            lead({{ value }}) over ({{ in_order }}) as exit_{{ value }},
        {% endfor %}
        lag(status_id) over ({{ in_order }}) as previous_id,
        lag(status_id, 2) over ({{ in_order }}) as earlier_id,
        lead(entered_at) over ({{ in_order }}) as left_at,
        lead(case when is_start_known and not is_deleted then status_id end)
            over ({{ in_order }}) as next_id,
        lead(is_deleted, 1, false) over ({{ in_order }}) as ends_in_delete
    from entries
)

select
    object_key,
    object_id,
    cast(step as integer) as step,
    event_number,
    status_id,
    previous_id,
    earlier_id,
    next_id,
    entered_at,
    left_at,
    {% for value in given_values() %}
        {{ value }},
    {% endfor %}
    {% for value in given_values(['weight', 'actor_id']) %}
        exit_{{ value }},
    {% endfor %}
    is_start_known,
    ends_in_delete
from stays
where not is_deleted
