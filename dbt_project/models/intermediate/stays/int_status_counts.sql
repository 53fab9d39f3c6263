-- One row per status: how its stays begin and end, and what the settings say of it.
{{ may_read(['int_milestone_rows', 'int_status_names']) }}

with counts as (
    select
        status_id,
        count(*) as visit_count,
        count(case when step = 1 then 1 end) as first_count,
        count(*) - count(left_at) as last_count,
        count(next_id) as outflow_count,
        count(case when ends_in_delete then 1 end) as deleted_count,
        min(entered_at) as first_entered_at
    from {{ ref('int_keyed_stays') }}
    group by status_id
),

roles as (
    select
        process,
        status,
        bool_or(role = 'terminal') as is_terminal,
        bool_or(role in ('working', 'paused')) as is_working
    from {{ ref('int_named_statuses') }}
    group by process, status
),

-- The layout of a table of milestones declares endings too.
milestone_endings as (
    {% if var('shape', 'events') == 'milestones' %}
        select distinct status_names.status_id
        from {{ ref('int_milestone_rows') }} as milestones
        inner join {{ ref('int_status_names') }} as status_names
            on
                milestones.process = status_names.process_spelling
                and milestones.status = status_names.spelling
        where milestones.is_ending
    {% else %}
        select cast(null as integer) as status_id
    {% endif %}
)

select
    statuses.process,
    statuses.status,
    counts.*,
    counts.visit_count - counts.last_count - counts.outflow_count - counts.deleted_count
        as gap_count,
    row_number() over (partition by statuses.process order by statuses.status) as status_number,
    coalesce(roles.is_terminal, false) or milestone_endings.status_id is not null
        as is_declared_terminal,
    coalesce(roles.is_working, false) as is_declared_working
from counts
inner join {{ ref('int_statuses') }} as statuses on counts.status_id = statuses.status_id
left join roles on statuses.process = roles.process and statuses.status = roles.status
left join milestone_endings on counts.status_id = milestone_endings.status_id
