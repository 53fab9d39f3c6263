-- One row per interval's start, and one per delete that an end implies when nothing follows it.
-- A start ends the interval before it, even if that was left open or was closed later.
{# Some tools end an interval up to a second, or exactly a day, before the next begins. The two then
   count as touching. #}
{% set moment_seconds, day_seconds = 1, 86400 %}
{# Some tools close the interval of a finished object. That is so for a status if nothing follows
   this share of its stays, of which there are enough to tell, or if most are closed at once. #}
{% set nearly_all, fewest_stays, closed_at_once_share = 0.95, 5, 0.5 %}
{# Some exports end all running intervals when they are made. It takes this many to show that. #}
{% set fewest_cut_off = 3 %}
{% set open_end = "cast('9999-12-31' as timestamp)" %}
{# A rejected row with no start stands just before its end. #}
{% set in_order = 'partition by process_key, object_id
    order by coalesce(start_at, until_at), start_at nulls first, sorted_until_at, row_id' %}

with source_rows as (
    select
        source_rows.*,
        {{ status_key('source_rows.process') }} as process_key,
        case when source_rows.end_at <= {{ present('run') }} then source_rows.end_at end
            as closed_at,
        case when source_rows.is_time_stray is not true then source_rows.event_at end as start_at
    from {{ ref('int_placed_rows') }} as source_rows
    cross join {{ ref('stg_run') }} as run
    where {{ is_shape('intervals') }}
),

-- An open interval takes the end that a later extract gives it.
ends as (
    select
        *,
        coalesce(
            closed_at,
            max(case when closed_at > start_at then closed_at end)
                over (partition by process_key, object_id, status, start_at),
            {{ open_end }}
        ) as until_at
    from source_rows
),

sorted as (
    select
        *,
        -- Of two changes on one day, tools that end an interval on the eve of the next give the
        -- first an end before its start.
        case when stated_end_at < start_at then stated_end_at else until_at end as sorted_until_at
    from ends
),

-- Rejected rows are among the neighbours, since they still show that their object was there.
neighbours as (
    select
        *,
        {{ last_known('case when rejection_reason is null then status end') }} over (
            {{ in_order }} rows between unbounded preceding and 1 preceding
        ) as earlier_status,
        max(closed_at) over (
            {{ in_order }} rows between unbounded preceding and current row
        ) as covered_until_at,
        lead(row_id) over ({{ in_order }}) is null as is_last,
        lead(start_at) over ({{ in_order }}) as next_start_at,
        lead(status) over ({{ in_order }}) as next_status
    from sorted
),

holes as (
    select
        *,
        -- A row that marks a delete need not repeat the status.
        coalesce(
            is_deleted and rejection_reason = 'no status'
            and start_at is not null and earlier_status is not null,
            false
        ) as is_bare_delete,
        until_at < {{ open_end }} and coalesce(
            {{ seconds_between('covered_until_at', 'next_start_at') }} > {{ moment_seconds }}
            and {{ seconds_between('covered_until_at', 'next_start_at') }} != {{ day_seconds }},
            is_last
        ) as is_before_hole
    from neighbours
),

usable as (
    select * from holes
    where rejection_reason is null and not is_deleted
),

-- What objects begin in, such as the one status of a subscription, is no ending.
later_statuses as (
    select
        process_key,
        status,
        greatest({{ nearly_all }} * count(*), {{ fewest_stays }}) as telling_count,
        count(case when is_before_hole then 1 end) as closed_count,
        count(case when is_last and not is_before_hole then 1 end) as open_count,
        count(case when is_before_hole and until_at = start_at then 1 end)
        > {{ closed_at_once_share }} * count(*) as is_closed_at_once
    from usable
    where is_before_hole or next_status is distinct from status
    group by process_key, status
    having 2 * count(earlier_status) > count(*)
),

-- A tool that leaves one ending open does not close another, so its ends are deletes.
endings as (
    select
        process_key,
        status,
        is_closed_at_once or (
            closed_count >= telling_count
            and not bool_or(open_count >= telling_count) over (partition by process_key)
        ) as is_closed_by_tool
    from later_statuses
),

export_end as (
    select until_at
    from usable
    where
        is_last and until_at = (
            select max(latest.until_at) from usable as latest
            where latest.is_last
        )
    group by until_at
    having count(distinct object_id) >= {{ fewest_cut_off }}
),

-- A row with no id may be the successor of any interval that ends when it starts.
nameless as (
    select
        process_key,
        start_at,
        until_at
    from sorted
    where object_id is null
),

deletes as (
    select usable.*
    from usable
    left join endings on usable.process_key = endings.process_key and usable.status = endings.status
    left join export_end on usable.until_at = export_end.until_at
    left join nameless
        on
            usable.process_key = nameless.process_key
            and usable.until_at = nameless.start_at
            and nameless.until_at = coalesce(usable.next_start_at, nameless.until_at)
    where
        usable.is_before_hole
        and endings.is_closed_by_tool is not true
        and export_end.until_at is null
        and nameless.process_key is null
)

select {{ row_columns('holes', {
    'status': 'case when holes.is_bare_delete then holes.earlier_status else holes.status end',
    'rejection_reason': 'case when not holes.is_bare_delete then holes.rejection_reason end',
    'order_text': 'coalesce(holes.order_text, ' ~ as_text('holes.sorted_until_at') ~ ')',
}) }}
from holes
union all
select {{ row_columns('deletes', implied_delete('deletes', 'deletes.until_at')) }}
from deletes
