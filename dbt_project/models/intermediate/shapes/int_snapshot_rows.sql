-- One row per sighting of an object, and one per delete that its absence from a snapshot implies.
-- Each process has snapshots of its own, so a day on which it has no rows says nothing about it.
{# Rows that run on over midnight, for no longer than this, are one snapshot. #}
{% set most_extract_hours = 6 %}
{# The share of a snapshot's objects that counts as most of them. #}
{% set majority = 0.5 %}
{# Fewer objects than this may have left and come back for reasons of their own. #}
{% set fewest_returned = 5 %}
{# A first snapshot that holds less than this share of the next one's objects was only a part. #}
{% set least_first_share = 0.1 %}

with source_rows as (
    select
        source_rows.*,
        {{ status_key('source_rows.process') }} as process_key,
        case
            when
                source_rows.is_time_stray is not true
                and source_rows.event_at <= {{ present('run') }}
                then date_trunc('hour', source_rows.event_at)
        end as hour_at
    from {{ ref('int_placed_rows') }} as source_rows
    cross join {{ ref('stg_run') }} as run
    where {{ is_shape('snapshots') }}
),

-- Hours that follow each other share an extract_number: the method of gaps and islands.
hours as (
    select
        process_key,
        hour_at,
        min(event_at) as first_at,
        {{ seconds_between(earliest_time(), 'hour_at') }} / 3600
        - row_number() over (partition by process_key order by hour_at) as extract_number
    from source_rows
    where hour_at is not null and object_id is not null
    group by process_key, hour_at
),

dated_hours as (
    select
        process_key,
        hour_at,
        case
            when count(*) over same_extract <= {{ most_extract_hours }}
                then min({{ local_date('first_at') }}) over same_extract
            else {{ local_date('first_at') }}
        end as snapshot_date
    from hours
    window same_extract as (partition by process_key, extract_number)
),

sightings as (
    select
        source_rows.*,
        dated_hours.snapshot_date,
        coalesce(source_rows.rejection_reason, case
            when
                min({{ status_key('source_rows.status') }}) over same_sighting
                != max({{ status_key('source_rows.status') }}) over same_sighting
                then 'two statuses in one snapshot'
        end) as reason
    from source_rows
    left join dated_hours
        on
            source_rows.process_key = dated_hours.process_key
            and source_rows.hour_at = dated_hours.hour_at
    window
        same_sighting as (
            partition by source_rows.process_key, source_rows.object_id, source_rows.event_at
        )
),

-- A rejected row still shows that its object was there. If it has no date, nobody knows when.
presences as (
    select
        process_key,
        object_id,
        snapshot_date,
        event_at,
        {{ last_known('case when reason is null then row_id end') }}
            over in_time as usable_row_id,
        lead(snapshot_date) over (
            partition by process_key, object_id order by snapshot_date nulls last, event_at, row_id
        ) as seen_again_date,
        bool_or(snapshot_date is null) over (partition by process_key, object_id) as has_undated_row
    from sightings
    where object_id is not null
    window in_time as (
        partition by process_key, object_id order by snapshot_date nulls last, event_at, row_id
        rows between unbounded preceding and current row
    )
),

dates as (
    select
        process_key,
        snapshot_date,
        min(event_at) as taken_at,
        count(distinct object_id) as object_count,
        count(case when object_id is null then status end) as nameless_count,
        lead(snapshot_date) over (partition by process_key order by snapshot_date) as next_date,
        lead(snapshot_date, 2) over (partition by process_key order by snapshot_date) as third_date
    from sightings
    where snapshot_date is not null
    group by process_key, snapshot_date
),

-- Each object that the next snapshot lacks.
absences as (
    select
        presences.*,
        presences.seen_again_date = dates.third_date as is_back_at_once
    from presences
    inner join dates
        on
            presences.process_key = dates.process_key
            and presences.snapshot_date = dates.snapshot_date
    where dates.next_date < coalesce(presences.seen_again_date, cast('9999-12-31' as date))
),

losses as (
    select
        process_key,
        snapshot_date,
        count(*) as lost_count,
        count(case when is_back_at_once then 1 end) as returned_count,
        sum(count(seen_again_date)) over (partition by process_key)
        > {{ majority }} * sum(count(*)) over (partition by process_key) as is_return_usual
    from absences
    group by process_key, snapshot_date
),

-- Whether the next snapshot is complete. One that lacks most objects still is, if it has as many
-- new ones and the old ones stay away, as in monthly lists of open tickets.
steps as (
    select
        dates.process_key,
        dates.snapshot_date,
        dates.next_date,
        later.taken_at as next_at,
        dates.object_count >= {{ least_first_share }} * later.object_count as is_full,
        not coalesce(
            later.nameless_count > dates.nameless_count
            or (
                losses.returned_count >= {{ fewest_returned }}
                and losses.returned_count > {{ majority }} * losses.lost_count
            )
            or (
                losses.lost_count > {{ majority }} * dates.object_count
                and (
                    later.object_count < {{ majority }} * dates.object_count
                    or losses.is_return_usual
                )
            ),
            false
        ) as is_next_complete
    from dates
    inner join dates as later
        on dates.process_key = later.process_key and dates.next_date = later.snapshot_date
    left join losses
        on dates.process_key = losses.process_key and dates.snapshot_date = losses.snapshot_date
),

confirmed_steps as (
    select
        *,
        min(case when is_next_complete then next_at end) over (
            partition by process_key order by snapshot_date desc
            rows between unbounded preceding and 1 preceding
        ) as confirmed_at
    from steps
),

-- If an absence is in doubt, it counts from the next complete snapshot, and only if it is for good.
deletes as (
    select
        absences.usable_row_id,
        min(case
            when steps.is_next_complete and not absences.has_undated_row then steps.next_at
            when absences.seen_again_date is null then steps.confirmed_at
        end) as deleted_at
    from absences
    inner join confirmed_steps as steps
        on absences.process_key = steps.process_key and absences.snapshot_date = steps.snapshot_date
    group by absences.usable_row_id
),

firsts as (
    select
        process_key,
        min(snapshot_date) as first_date
    from steps
    where is_full
    group by process_key
)

select {{ row_columns('sightings', {
    'rejection_reason': 'sightings.reason',
    'is_start_known': 'coalesce(sightings.snapshot_date > firsts.first_date, false)',
}) }}
from sightings
left join firsts on sightings.process_key = firsts.process_key
union all
select {{ row_columns('sightings', implied_delete('sightings', 'deletes.deleted_at')) }}
from sightings
inner join deletes on sightings.row_id = deletes.usable_row_id
where deletes.deleted_at is not null
