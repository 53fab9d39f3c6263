-- One row per pair of statuses held at the ends of two consecutive periods, staying put included.
{% set grain = var('period', 'day') %}

with stay_periods as (
    select
        stays.object_key,
        stays.status_id,
        {{ period_number('stays.entered_at', grain) }} as first_period,
        coalesce(
            {{ period_number('stays.left_at', grain) }} - 1, {{ period_number('run.as_of', grain) }}
        ) as last_period
    from {{ ref('int_keyed_stays') }} as stays
    cross join {{ ref('int_run') }} as run
),

-- Only a stay that lasts past the end of a period is seen.
lasting_stays as (
    select
        *,
        case
            when lead(first_period) over in_order = last_period + 1
                then lead(status_id) over in_order
        end as next_id
    from stay_periods
    where last_period >= first_period
    window in_order as (partition by object_key order by first_period)
),

totals as (
    select
        status_id,
        next_id,
        count(*) as stay_count,
        sum(last_period - first_period) as staying_count
    from lasting_stays
    group by status_id, next_id
),

pairs as (
    select
        status_id,
        next_id,
        stay_count as object_count
    from totals
    union all
    select
        status_id,
        status_id as next_id,
        staying_count as object_count
    from totals
    where staying_count > 0
)

select
    from_statuses.process,
    from_statuses.status as from_status,
    to_statuses.status as to_status,
    '{{ grain }}' as grain,
    cast(sum(pairs.object_count) as bigint) as object_count,
    sum(pairs.object_count)
    / sum(sum(pairs.object_count)) over (partition by from_statuses.process, from_statuses.status)
        as probability
from pairs
inner join {{ ref('int_statuses') }} as from_statuses on pairs.status_id = from_statuses.status_id
inner join {{ ref('int_statuses') }} as to_statuses on pairs.next_id = to_statuses.status_id
group by from_statuses.process, from_statuses.status, to_statuses.status
