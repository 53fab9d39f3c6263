-- One row per pair of consecutive statuses, repeats included. '' stands before and after a path.
with statuses as (
    select * from {{ ref('int_status_counts') }}
)

select
    process,
    from_status,
    to_status,
    transition_count as pair_count
from {{ ref('fct_edges') }}
union all
select
    process,
    status as from_status,
    status as to_status,
    count(*) as pair_count
from {{ ref('fct_events') }}
where is_repeat and not is_deleted
group by process, status
union all
select
    process,
    '' as from_status,
    status as to_status,
    first_count as pair_count
from statuses
union all
select
    process,
    status as from_status,
    '' as to_status,
    last_count + deleted_count as pair_count
from statuses
