-- One row per pair of consecutive statuses, repeats included. '' stands before and after a path.
with statuses as (
    select * from {{ ref('int_status_counts') }}
),

repeats as (
    select
        status_id,
        count(*) as pair_count
    from {{ ref('int_keyed_events') }}
    where is_repeat and not is_deleted
    group by status_id
)

select
    process,
    from_status,
    to_status,
    transition_count as pair_count
from {{ ref('int_edges') }}
union all
select
    repeated.process,
    repeated.status as from_status,
    repeated.status as to_status,
    repeats.pair_count
from repeats
inner join {{ ref('int_statuses') }} as repeated on repeats.status_id = repeated.status_id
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
