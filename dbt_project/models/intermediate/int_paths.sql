-- One row per object. Its path is spelled in status numbers, which no status name can imitate.
with stays as (
    select * from {{ ref('fct_stays') }}
),

statuses as (
    select
        process,
        status,
        {{ as_text('status_number') }} as code
    from {{ ref('int_status_counts') }}
)

select
    stays.process,
    stays.object_id,
    {{ join_in_order('statuses.code', ' ', 'stays.step') }} as path_code,
    count(*) as step_count,
    min(stays.entered_at) as started_at,
    max(stays.entered_at) as last_changed_at,
    bool_or(stays.step = 1 and stays.is_start_known) as is_start_known
from stays
inner join statuses on stays.process = statuses.process and stays.status = statuses.status
group by stays.process, stays.object_id
