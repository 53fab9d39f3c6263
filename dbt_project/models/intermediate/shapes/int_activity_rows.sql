-- One row per source row of the activities shape, and one per end or delete that a row implies.
-- A row that begins an activity is an event. From each row until `until_at`, its activity is under
-- way: worked on, or else suspended. That is null if it still is.
--
-- Starts and completes are matched like brackets, by a running count of each object's activity.
{% set own_order = 'partition by process_key, object_id, activity_key, is_part
    order by step_at, change desc, try_cast(order_text as decimal(38, 9)), row_id' %}
{% set object_order = 'partition by process_key, object_id
    order by step_at, own_until_at nulls last, row_id' %}
{# Logs often give these on the complete alone. A predictor counts only once it is known. #}
{% set shared_values = ['weight', 'actor'] + numbered_columns('attribute') + numbered_columns('customer') %}

with steps as (
    select
        *,
        step in ('start', 'suspend', 'resume', 'complete', 'cancel') as is_part,
        case when step = 'start' then 1 when step in ('complete', 'cancel') then -1 else 0 end
            as change,
        min(row_id) over (partition by object_id, row_hash, reason) as original_id
    from {{ ref('int_activity_steps') }}
),

counted as (
    select
        *,
        sum(change) over ({{ own_order }} rows unbounded preceding) as balance,
        {% for value in shared_values %}
            coalesce({{ value }}, case when step = 'start' then lead({{ value }}) over ({{ own_order }}) end)
                as shared_{{ value }},
        {% endfor %}
        lag(case when step = 'start' then step_at end) over ({{ own_order }}) as previous_start_at,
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
            when change < 0 and open_count <= 0 then step_at
            when change < 0 and not is_closed_later and previous_start_at is distinct from step_at
                then step_at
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
