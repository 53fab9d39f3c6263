-- The snapshots shape as events: one for each sighting, and a delete where an object goes missing.
with sightings as (
    select
        *,
        {{ local_date('event_at') }} as snapshot_date,
        coalesce(rejection_reason, case
            when
                min({{ status_key('status') }}) over same_sighting
                != max({{ status_key('status') }}) over same_sighting
                then 'two statuses in one snapshot'
        end) as reason
    from {{ ref('int_source_rows') }}
    where {{ is_shape('snapshots') }}
    window same_sighting as (partition by process, object_id, event_at)
),

-- A rejected row still shows that its object was there.
followed as (
    select
        *,
        lead(snapshot_date) over in_time as next_date
    from sightings
    where event_at is not null and object_id is not null
    window in_time as (partition by process, object_id order by event_at, row_id)
),

dates as (
    select
        snapshot_date,
        count(distinct object_id) as object_count,
        lead(snapshot_date) over (order by snapshot_date) as next_date,
        lead(min(event_at)) over (order by snapshot_date) as next_at
    from followed
    group by snapshot_date
),

-- Absence means deletion only in a whole snapshot: one that holds most objects of the one before.
whole as (
    select
        dates.snapshot_date,
        dates.next_date,
        dates.next_at
    from dates
    inner join
        followed
        on dates.snapshot_date = followed.snapshot_date and dates.next_date = followed.next_date
    group by dates.snapshot_date, dates.next_date, dates.next_at, dates.object_count
    having 2 * count(*) >= dates.object_count
)

select {{ row_columns('sightings', {
    'rejection_reason': 'sightings.reason',
    'is_start_known': 'sightings.snapshot_date > (select min(dates.snapshot_date) from dates)',
}) }}
from sightings
union all
select {{ row_columns('followed', implied_delete('followed', 'whole.next_at')) }}
from followed
inner join whole on followed.snapshot_date = whole.snapshot_date
where followed.reason is null and coalesce(followed.next_date > whole.next_date, true)
