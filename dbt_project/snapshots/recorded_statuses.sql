{% snapshot recorded_statuses %}
{{ config(
    target_schema='history',
    unique_key='object_key',
    strategy='check',
    check_cols=['status', 'weight', 'actor', 'extras', 'is_deleted'],
    updated_at='recorded_at',
) }}

-- One row per object of a live table, and one per recorded object that the table no longer holds.
-- Deletes are rows here, not dbt's hard deletes, so that they carry the run's own clock and so that
-- an object whose row was rejected is not taken for deleted.
    with live as (
        select
            *,
            row_number() over (partition by object_key, reason order by row_id desc) as recency_rank
        from {{ ref('int_live_rows') }}
    )

    select
        object_key,
        process,
        object_id,
        status,
        weight,
        actor,
        extras,
        is_deleted,
        event_at as changed_at,
        recorded_at,
        false as is_missing
    from live
    where reason is null and recency_rank = 1
    union all
    select
        recorded.object_key,
        recorded.process,
        recorded.object_id,
        recorded.status,
        recorded.weight,
        recorded.actor,
        recorded.extras,
        true as is_deleted,
        null as changed_at,
        run.started_at as recorded_at,
        true as is_missing
    from {{ ref('stg_recorded_statuses') }} as recorded
    cross join {{ ref('stg_run') }} as run
    where
        recorded.dbt_valid_to is null
        and {{ is_shape('current') }}
        and not exists (
            select 1 from live
            where
                live.process_key = {{ status_key('recorded.process') }}
                and live.object_id = recorded.object_id
        )
{% endsnapshot %}
