-- One row per usable row, up to the requested as_of, of the processes that share any id.
-- `until_at` is how long the row is known to hold: for an event, no longer than its own moment.
{% set shape = var('shape', 'events') %}

-- One parsed manifest serves every shape, so it has to name the models of all of them.
-- depends_on: {{ ref('int_source_rows') }}
-- depends_on: {{ ref('recorded_statuses') if var('standalone', false) and target.type != 'spark' }}
with run as (
    select coalesce(requested_as_of, started_at) as cutoff_at from {{ ref('stg_run') }}
),

usable as (
    {% if shape == 'current' %}
        select
            row_number() over (order by records.recorded_at, records.object_key) as row_id,
            records.process,
            false as has_empty_process,
            records.object_id,
            records.status,
            {{ as_text('null') }} as from_status,
            {{ as_text('null') }} as order_text,
            records.is_deleted,
            records.recorded_at as event_at,
            coalesce(records.dbt_valid_to, cast('9999-12-31' as timestamp)) as until_at
        from {{ ref('recorded_statuses') }} as records
        cross join run
        where
            not records.is_deleted
            and least(records.changed_at, records.recorded_at) <= run.cutoff_at
    {% else %}
        select
            source_rows.row_id,
            source_rows.process,
            source_rows.has_empty_process,
            source_rows.object_id,
            source_rows.status,
            source_rows.from_status,
            source_rows.order_text,
            source_rows.is_deleted,
            source_rows.event_at,
            case
                when {{ is_shape('snapshots') }} then {{ add_seconds('source_rows.event_at', 1) }}
                when
                    {{ is_shape('intervals') }}
                    and source_rows.end_at between source_rows.event_at and run.cutoff_at
                    then source_rows.end_at
                else source_rows.event_at
            end as until_at
        from {{ ref('int_source_rows') }} as source_rows
        cross join run
        where
            {{ var('has_process', true) }}
            and source_rows.rejection_reason is null
            and source_rows.event_at <= run.cutoff_at
    {% endif %}
),

shared_ids as (
    select object_id from usable
    group by object_id
    having min(process) != max(process)
),

-- One process may have several spellings.
spellings as (
    select
        process,
        {{ status_key('process') }} as process_key
    from usable
    group by process
),

sharing_processes as (
    select distinct spellings.process_key
    from usable
    inner join shared_ids on usable.object_id = shared_ids.object_id
    inner join spellings on usable.process = spellings.process
)

select
    usable.*,
    spellings.process_key
from usable
inner join spellings on usable.process = spellings.process
inner join sharing_processes on spellings.process_key = sharing_processes.process_key
