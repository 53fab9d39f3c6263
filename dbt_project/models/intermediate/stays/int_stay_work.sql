-- One row per stay of the activities shape: how long any of its object's activities was worked on
-- during it, and when the last was completed. A sweep over each object's starts and ends counts the
-- activities under way, so that time in which several overlap counts once.
{% set in_order = 'partition by process_id, object_id order by marked_at, mark_rank, mark_id' %}

with names as (
    select * from {{ ref('int_status_names') }}
),

statuses as (
    select distinct
        status_id,
        process_id
    from names
),

stays as (
    select
        keyed.object_key,
        keyed.object_id,
        keyed.step,
        keyed.entered_at,
        keyed.left_at is not null and not keyed.ends_in_delete as has_moved,
        case when keyed.ends_in_delete then keyed.left_at end as deleted_at,
        statuses.process_id
    from {{ ref('int_keyed_stays') }} as keyed
    inner join statuses on keyed.status_id = statuses.status_id
    where {{ is_shape('activities') }}
),

spans as (
    select
        names.process_id,
        activities.object_id,
        activities.row_id,
        activities.event_at,
        activities.until_at,
        cast(activities.is_working as integer) as work_count
    from {{ ref('int_activity_rows') }} as activities
    inner join names
        on activities.process = names.process_spelling and activities.status = names.spelling
    where
        activities.rejection_reason is null
        and not names.is_ignored
        and activities.until_at is distinct from activities.event_at
),

-- At one moment ends come first, then the new stay, then starts, then a delete. A stay's place is
-- twice its step, and the time after its delete has the odd place that follows.
marks as (
    {% for relation, moment, mark_id, place, open_change, work_change in [
        ('spans', 'until_at', 'row_id', 0, -1, '-work_count'),
        ('stays', 'entered_at', 'step', '2 * step', 0, 0),
        ('spans', 'event_at', 'row_id', 0, 1, 'work_count'),
        ('stays', 'deleted_at', 'step', '2 * step + 1', 0, 0),
    ] %}
        select
            process_id,
            object_id,
            {{ moment }} as marked_at,
            {{ loop.index }} as mark_rank,
            {{ mark_id }} as mark_id,
            {{ place }} as place,
            {{ open_change }} as open_change,
            {{ work_change }} as work_change
        from {{ relation }}
        {% if not loop.last %}union all{% endif %}
    {% endfor %}
),

pieces as (
    select
        marks.process_id,
        marks.object_id,
        marks.marked_at,
        coalesce(lead(marks.marked_at) over ({{ in_order }}), run.as_of) as next_at,
        row_number() over so_far as piece_number,
        max(marks.place) over so_far as place,
        sum(marks.open_change) over so_far > 0 as is_under_way,
        sum(marks.work_change) over so_far > 0 as is_worked_on
    from marks
    inner join {{ ref('int_run') }} as run on marks.marked_at <= run.as_of
    window so_far as ({{ in_order }} rows between unbounded preceding and current row)
),

totals as (
    select
        process_id,
        object_id,
        place,
        sum(case when is_worked_on then {{ seconds_between('marked_at', 'next_at') }} else 0 end)
            as working_seconds,
        max(case when is_under_way then next_at end) as busy_until_at,
        max_by(is_under_way, piece_number) as is_left_under_way
    from pieces
    group by process_id, object_id, place
)

select
    stays.object_key,
    stays.step,
    -- Times are in microseconds, and a sum of doubles would depend on its order.
    round(totals.working_seconds, 6) as working_seconds,
    case
        when totals.is_left_under_way and not stays.has_moved then null
        else coalesce(totals.busy_until_at, stays.entered_at)
    end as completed_at
from stays
inner join totals
    on
        stays.process_id = totals.process_id
        and stays.object_id = totals.object_id
        and 2 * stays.step = totals.place
