-- One row per sighting of an object, and one per delete that its absence from a snapshot implies.
{# A snapshot that holds less than this share of the objects of the one before is taken to be
   incomplete, and deletes none. #}
{% set least_kept_share = 0.5 %}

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
presences as (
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
    from presences
    group by snapshot_date
),

-- The dates whose next snapshot is complete.
comparable as (
    select
        dates.snapshot_date,
        dates.next_date,
        dates.next_at
    from dates
    inner join presences
        on dates.snapshot_date = presences.snapshot_date and dates.next_date = presences.next_date
    group by dates.snapshot_date, dates.next_date, dates.next_at, dates.object_count
    having count(*) >= {{ least_kept_share }} * dates.object_count
)

select {{ row_columns('sightings', {
    'rejection_reason': 'sightings.reason',
    'is_start_known': 'sightings.snapshot_date > (select min(dates.snapshot_date) from dates)',
}) }}
from sightings
union all
select {{ row_columns('presences', implied_delete('presences', 'comparable.next_at')) }}
from presences
inner join comparable on presences.snapshot_date = comparable.snapshot_date
where presences.reason is null and coalesce(presences.next_date > comparable.next_date, true)
