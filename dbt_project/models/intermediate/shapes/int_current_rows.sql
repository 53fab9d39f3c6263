-- One row per recorded change of a live table, and one per row that this run rejected.
-- A table, since as a view its windows would be worked out again for every model that reads rows.
{% set computed = {
    'row_id': '-recorded.change_number',
    'source': "'history.duckdb'",
    'row_number': 'recorded.change_number',
    'row_hash': 'recorded.change_number',
    'from_status': 'null',
    'time_text': 'null',
    'created_at': 'null',
    'order_text': 'null',
    'rejection_reason': 'null',
    'is_start_known': 'recorded.is_start_known',
} %}
{% for column in carried_columns() %}
    {% do computed.update({column: json_value('recorded.extras', 'run.' ~ column ~ '_name')}) %}
{% endfor %}

with recorded as (
    select
        *,
        row_number() over (order by recorded_at, object_key) as change_number,
        recorded_at > min(recorded_at) over () as is_start_known,
        -- The table's own time is believed if it falls between this record and the one before.
        case
            when
                changed_at <= recorded_at
                and coalesce(
                    changed_at
                    > lag(recorded_at)
                        over (partition by process_key, object_id order by recorded_at),
                    true
                )
                then changed_at
            else recorded_at
        end as event_at
    from {{ ref('int_recorded_changes') }}
)

select {{ row_columns('recorded', computed) }}
from recorded
cross join {{ ref('stg_run') }} as run  -- noqa: AL05, ST11
union all
select {{ row_columns('live', {'rejection_reason': 'live.reason'}) }}
from {{ ref('int_live_rows') }} as live
where live.reason is not null
