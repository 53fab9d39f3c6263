-- One row per source row with a stray time: one outside the bulk of its process's times, which
-- its object's other rows do not bear out. A process with no time outside its bulk is not read.
{# A status is one that objects start in if this share of them do. #}
{% set least_start_share = 0.05 %}
{# A mistyped year is recognised if the right one puts the time within an object's usual life of its
   other rows. Beyond the most days, too many true times would fit by chance. #}
{% set life_share, most_life_days = 0.9, 60 %}
{# No object is believed to have lain still for longer than this before the bulk began. #}
{% set oldest_days = 15 * 365 %}
{# Work has resumed after a silence if this many objects move, or this many are new. #}
{% set fewest_moving, fewest_new = 2, 5 %}

with times as (
    select
        row_times.*,
        usual.is_large and row_times.time_date > usual.log_usual_to_date as would_move_as_of,
        coalesce(row_times.time_date < usual.usual_from_date, false) as is_early,
        coalesce(row_times.time_date > usual.usual_to_date, false) as is_late,
        {{ days_between('row_times.time_date', 'usual.usual_from_date') }} as early_days
    from {{ ref('int_row_times') }} as row_times
    inner join {{ ref('int_usual_dates') }} as usual on row_times.process = usual.process
    where
        coalesce(usual.usual_from_date, usual.usual_to_date) is not null
        and row_times.time_date <= usual.last_date
),

marked as (
    select
        *,
        not (is_early or is_late) and kind = 'event' as is_usual_event,
        case
            when is_early and kind != 'end' and time_date >= {{ end_of_epoch_year() }} then time_at
        end as early_at,
        case when is_late and kind != 'end' then time_at end as late_at
    from times
),

objects as (
    select
        process,
        object_id,
        min_by(status, case when is_usual_event then (time_at, row_id) end) as first_status,
        min(case when is_usual_event then time_date end) as first_date,
        max(case when is_usual_event then time_date end) as last_date,
        min(early_at) < max(early_at) as is_moving_early,
        min(late_at) < max(late_at) as is_moving_late,
        bool_or(is_early and kind = 'event') as is_seen_early,
        bool_or(is_late) as is_seen_late
    from marked
    group by process, object_id
),

processes as (
    select
        process,
        count(first_status) as object_count,
        least(
            {{ quantile(days_between('first_date', 'last_date'), life_share) }},
            {{ most_life_days }}
        ) as life_days,
        count(case when is_moving_late then 1 end) >= {{ fewest_moving }}
        or count(case when is_seen_late and first_date is null then 1 end) >= {{ fewest_new }}
            as has_resumed
    from objects
    group by process
),

starts as (
    select
        objects.process,
        objects.first_status as status
    from objects
    inner join processes on objects.process = processes.process
    where not objects.is_seen_early
    group by objects.process, objects.first_status, processes.object_count
    having count(*) >= {{ least_start_share }} * processes.object_count
),

suspects as (
    select
        marked.*,
        objects.is_moving_early,
        objects.first_date is not null as is_seen_again,
        processes.has_resumed,
        -- A live table has no order of statuses, and no snapshot holds only a few objects.
        {{ is_shape('current') }} or marked.kind = 'created'
        or (starts.status is not null and not {{ is_shape('snapshots') }}) as is_start,
        {{ fits_in_another_year('marked.time_date', 'objects.first_date', 'processes.life_days') }}
            as fits_start,
        {{ fits_in_another_year(
            'marked.time_date', 'objects.first_date', 'processes.life_days', 'objects.last_date'
        ) }} as fits_life
    from marked
    inner join objects on marked.process = objects.process and marked.object_id = objects.object_id
    inner join processes on marked.process = processes.process
    left join starts on marked.process = starts.process and marked.status = starts.status
    where marked.is_early or marked.is_late
),

verdicts as (
    select
        row_id,
        kind,
        case
            when early_days > {{ far_days() }} and time_date < {{ end_of_epoch_year() }} then true
            when is_late and (has_resumed or {{ is_shape('current') }}) then false
            when is_late then would_move_as_of or fits_life
            -- An end before the bulk stands or falls with its start.
            when is_moving_early or kind = 'end' then false
            -- One old time alone is believed if it can be when an old object began.
            else
                early_days > case
                    when is_seen_again then {{ oldest_days }} else {{ far_days() }}
                end
                or {{ may_be_placeholder('time_date') }}
                or fits_start
                or not bool_or(is_start) over (partition by process, object_id, time_at)
        end as is_stray
    from suspects
)

select
    row_id,
    bool_or(kind = 'event') as is_event_stray,
    bool_or(kind = 'created') as is_created_stray,
    bool_or(kind = 'end') as is_end_stray
from verdicts
where is_stray
group by row_id
