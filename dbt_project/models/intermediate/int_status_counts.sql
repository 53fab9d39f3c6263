-- One row per status: how its stays begin and end, and what the settings say of it.
with counts as (
    select
        process,
        status,
        count(*) as visit_count,
        count(case when step = 1 then 1 end) as first_count,
        count(case when left_at is null then 1 end) as last_count,
        count(case when end_reason = 'moved' then 1 end) as outflow_count,
        count(case when end_reason = 'deleted' then 1 end) as deleted_count,
        count(case when end_reason = 'gap' then 1 end) as gap_count,
        min(entered_at) as first_entered_at
    from {{ ref('fct_stays') }}
    group by process, status
),

roles as (
    select
        process,
        status,
        bool_or(role = 'terminal') as is_terminal,
        bool_or(role in ('working', 'paused')) as is_working
    from {{ ref('stg_named_statuses') }}
    group by process, status
)

select
    counts.*,
    row_number() over (partition by counts.process order by counts.status) as status_number,
    coalesce(roles.is_terminal, false) as is_declared_terminal,
    coalesce(roles.is_working, false) as is_declared_working
from counts
left join roles on counts.process = roles.process and counts.status = roles.status
