-- One row per object, with its latest values. Objects that took the same steps, with the same gaps,
-- share a path_key, so that what follows from the path is worked out once. Among a million
-- different paths, the chance that any two get the same key is 1 in 37 million.
with paths as (
    select
        object_key,
        bit_xor({{ scrambled(
            ['step', 'status_id', 'coalesce(next_id, 0)', 'coalesce(previous_id, 0)']
        ) }}) as path_key,
        min(entered_at) as started_at,
        max(entered_at) as last_changed_at,
        case when count(left_at) = count(*) then max(left_at) end as deleted_at,
        {% for value in given_values(['predictors']) %}
            max_by({{ value }}, step) as {{ value }},
        {% endfor %}
        bool_or(step = 1 and is_start_known) as is_start_known,
        max_by(is_start_known, step) as is_last_start_known
    from {{ ref('int_keyed_stays') }}
    group by object_key
)

select
    paths.*,
    latest.object_id,
    {% for value in given_values(['weight', 'actor_id', 'attributes']) %}
        latest.{{ value }},
    {% endfor %}
    latest.event_at as last_activity_at
from paths
inner join {{ ref('int_keyed_events') }} as latest
    on paths.object_key = latest.object_key and latest.next_id is null
