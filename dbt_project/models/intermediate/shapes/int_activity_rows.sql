-- One row per source row of the activities shape, and one per end or delete that a row implies.
-- A row that begins an activity is an event. From each row until `until_at`, its activity is under
-- way: worked on, or else suspended. That is null if it still is.
--
-- Starts and completes are matched like brackets, by a running count of each object's activity.
{% set own_order = 'partition by process_key, object_id, activity_key, is_part
    order by step_at, open_change desc, try_cast(order_text as decimal(38, 9)), row_id' %}
{% set object_order = 'partition by process_key, object_id
    order by step_at, own_until_at nulls last, row_id' %}
{# Logs often give these on the complete alone. A predictor counts only once it is known. #}
{% set shared_values =
    ['weight', 'actor'] + numbered_columns('attribute') + numbered_columns('customer') %}
{# How data frames and databases write an empty cell. #}
{% set empty_texts = "('null', 'none', 'na', 'nat', 'nan', '-')" %}

with source_rows as (
    select
        *,
        {{ status_key('process') }} as process_key,
        {{ status_key('status') }} as activity_key,
        case when lower(lifecycle) not in {{ empty_texts }} then lifecycle end as lifecycle_word,
        -- An end that is ignored still shows that the work is over. A placeholder is no end.
        case
            when end_at >= {{ earliest_time() }} then end_at
            when stated_end_at >= {{ earliest_time() }} then event_at
        end as ended_at,
        event_at is null and coalesce(lower(time_text) in {{ empty_texts }}, true) as has_no_start
    from {{ ref('int_placed_rows') }}
    where {{ is_shape('activities') }}
),

timed as (
    select
        *,
        case when has_no_start then ended_at else event_at end as step_at,
        {{ lifecycle_step('lifecycle_word') }} as stated_step,
        -- An activity that has an end on none of its rows, such as Closed, takes no time.
        count(ended_at) over (partition by activity_key) > 0 as has_ends
    from source_rows
),

-- `whole` is a row that holds both start and end. lifecycle_step has the other steps.
stated as (
    select
        *,
        case
            when is_deleted then 'delete'
            when stated_step = 'abort_object' then stated_step
            when ended_at > step_at then 'whole'
            when lifecycle_word is not null then stated_step
            when ended_at is null and has_ends then 'whole'
            else 'complete'
        end as step
    from timed
),

judged as (
    select
        *,
        case
            when
                rejection_reason not in ('no time', 'unreadable time') or step_at is null
                then rejection_reason
            when step is null then 'a lifecycle value that is not known'
        end as reason
    from stated
),

steps as (
    select
        *,
        step in ('start', 'suspend', 'resume', 'complete', 'cancel') as is_part,
        case when step = 'start' then 1 when step in ('complete', 'cancel') then -1 else 0 end
            as open_change,
        min(row_id) over (partition by object_id, row_hash, reason) as original_id
    from judged
),

counted as (
    select
        *,
        sum(open_change) over ({{ own_order }} rows unbounded preceding) as balance,
        {% for value in shared_values %}
            coalesce({{ value }}, case
                when step = 'start' then lead({{ value }}) over ({{ own_order }})
            end) as shared_{{ value }},
        {% endfor %}
        -- The activity starts anew at the moment at which it ends.
        coalesce(
            step_at = lag(case when step = 'start' then step_at end) over ({{ own_order }}), false
        ) as is_restart,
        lead(step) over ({{ own_order }}) as next_step,
        lead(step_at) over ({{ own_order }}) as next_step_at
    from steps
    where reason is null and row_id = original_id
),

matched as (
    select
        *,
        -- Each complete with no start lowers the balance that stands for none under way.
        balance - least(0, min(balance) over (
            {{ own_order }} rows between unbounded preceding and 1 preceding
        )) as open_count,
        balance > min(balance) over (
            {{ own_order }} rows between current row and unbounded following
        ) as is_closed_later
    from counted
),

spans as (
    select
        *,
        step in ('whole', 'start', 'delete') or (step = 'complete' and open_count < 0)
            as is_beginning,
        case
            when step = 'whole' then ended_at
            when not is_part then step_at
            -- Nothing is left under way, or only a start whose complete is missing.
            when open_change < 0 and open_count <= 0 then step_at
            when open_change < 0 and not is_closed_later and not is_restart then step_at
            when is_closed_later or next_step != 'start' then next_step_at
        end as own_until_at
    from matched
),

activities as (
    select
        *,
        {% for value in numbered_columns('predictor') %}
            {{ last_known(value) }} over ({{ object_order }} rows unbounded preceding)
                as known_{{ value }},
        {% endfor %}
        -- An object in which nothing has begun is in the activity of its first row.
        is_beginning or (
            row_number() over ({{ object_order }}) = 1
            and not bool_or(is_beginning) over (partition by process_key, object_id)
        ) as is_event,
        -- An activity with no end lasts until the next one begins.
        coalesce(own_until_at, min(case when is_beginning then step_at end) over (
            {{ object_order }} rows between 1 following and unbounded following
        )) as until_at
    from spans
),

implying as (
    select
        *,
        step = 'abort_object' as is_abort
    from activities
    where step = 'abort_object' or (step = 'whole' and ended_at is not null)
)

{# Of activities that begin together, the one that ends first comes first. #}
{% set computed = {
    'row_id': 'steps.row_id',
    'source': 'steps.source',
    'row_number': 'steps.row_number',
    'event_at': 'activities.step_at',
    'order_text': 'coalesce(activities.order_text, ' ~ as_text('activities.own_until_at') ~ ", '9999')",
    'is_event': 'activities.is_event',
    'rejection_reason': 'activities.reason',
} %}
{% for value in shared_values %}
    {% do computed.update({value: 'activities.shared_' ~ value}) %}
{% endfor %}
{% for value in numbered_columns('predictor') %}
    {% do computed.update({value: 'activities.known_' ~ value}) %}
{% endfor %}

-- Rows that were sent twice share the verdict on the first.
select
    {{ row_columns('activities', computed) }},
    activities.until_at,
    activities.step != 'suspend' as is_working
from steps
inner join activities on steps.original_id = activities.row_id
union all
select
    {{ row_columns('steps', {'rejection_reason': 'steps.reason'}) }},
    steps.event_at as until_at,
    false as is_working
from steps
where steps.reason is not null
union all
-- An abort deletes its object. An end is no event, but as_of has to count it.
select
    {{ row_columns('implying', dict(
        implied_delete('implying', 'implying.until_at'),
        is_deleted='implying.is_abort', is_event='implying.is_abort', rejection_reason='implying.reason'
    )) }},
    implying.until_at,
    false as is_working
from implying
