-- One row per status: how its stays begin and end.
with stays as (
    select * from {{ ref('fct_stays') }}
)

select
    process,
    status,
    row_number() over (partition by process order by status) as status_number,
    count(*) as visit_count,
    count(case when step = 1 then 1 end) as first_count,
    count(case when left_at is null then 1 end) as last_count,
    count(case when end_reason = 'moved' then 1 end) as outflow_count,
    count(case when end_reason = 'gap' then 1 end) as gap_count
from stays
group by process, status
