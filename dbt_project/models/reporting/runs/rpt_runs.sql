-- One row: what the run read and what became of each row. Each count is taken where it happens.
{{ may_read(['int_milestone_row_counts']) }}
with run as (
    select * from {{ ref('int_run') }}
),

source_rows as (
    select
        count(*) as read_count,
        count(shaped.rejection_reason) as rejected_count,
        count(case when shaped.rejection_reason is null and shaped.event_at > run.as_of then 1 end)
            as later_count,
        count(case
            when shaped.rejection_reason is null and shaped.event_at <= run.as_of
                then ignored.spelling
        end) as ignored_count
    from {{ ref('int_shaped_rows') }} as shaped
    cross join run
    left join {{ ref('int_status_names') }} as ignored
        on
            shaped.process = ignored.process_spelling
            and shaped.status = ignored.spelling
            and ignored.is_ignored
    where shaped.is_from_source
),

resent as (
    select count(*) as resent_count from {{ ref('int_tied_events') }}
    where is_resent and is_from_source
),

-- Rows that only say how an activity went on are used, though they are no events.
steps as (
    select
        count(distinct shaped.row_hash) as used_count,
        count(*) - count(distinct shaped.row_hash) as resent_count
    from {{ ref('int_shaped_rows') }} as shaped
    inner join run on shaped.event_at <= run.as_of
    inner join {{ ref('int_status_names') }} as names
        on shaped.process = names.process_spelling and shaped.status = names.spelling
    where shaped.is_from_source and not shaped.is_event and not names.is_ignored
),

events as (
    select
        count(case when not is_repeat then row_number end) as used_count,
        count(case when is_repeat then row_number end) as repeat_count
    from {{ ref('int_keyed_events') }}
),

counts as (
    {% if var('shape', 'events') == 'milestones' %}
        select
            run.source_row_count as read_count,
            milestones.*
        from {{ ref('int_milestone_row_counts') }} as milestones
        cross join run
    {% else %}
        select
            source_rows.*,
            events.used_count + steps.used_count as used_count,
            events.repeat_count + resent.resent_count + steps.resent_count as repeated_count,
            resent.resent_count + steps.resent_count as resent_count
        from source_rows
        cross join steps
        cross join resent
        cross join events
    {% endif %}
),

statuses as (
    select
        cast(coalesce(sum(gap_count), 0) as bigint) as gap_count,
        cast(coalesce(sum(first_count), 0) as bigint) as object_count
    from {{ ref('int_status_counts') }}
)

select
    run.run_id,
    run.started_at,
    run.source,
    run.shape,
    run.as_of,
    run.source_latest_at,
    counts.read_count + run.filtered_count as read_count,
    counts.used_count,
    counts.repeated_count,
    counts.ignored_count + run.filtered_count as filtered_count,
    counts.rejected_count,
    counts.later_count,
    counts.resent_count,
    statuses.gap_count,
    statuses.object_count,
    {{ seconds_between('run.source_latest_at', 'run.started_at') }}
    > 86400 * {{ var('stale_days', 3) }}
    and run.shape != 'current'
        as is_stale,
    cast({{ var('threshold', 0.05) }} as double) as threshold,
    run.fingerprint,
    '{{ var("report_timezone", "UTC") }}' as report_timezone,
    nullif(run.weight_name, '') as weight_name
from run
cross join counts
cross join statuses
