-- One row per pair of statuses held at the ends of two consecutive periods, staying put included.
{% set grain = var('period', 'day') %}

with numbered as (
    select
        stays.process,
        stays.object_id,
        stays.step,
        stays.status,
        {{ period_number('stays.entered_at', grain) }} as first_period,
        coalesce(
            {{ period_number('stays.left_at', grain) }} - 1, {{ period_number('run.as_of', grain) }}
        ) as last_period
    from {{ ref('fct_stays') }} as stays
    cross join {{ ref('stg_run') }} as run
),

-- Only a stay that lasts past the end of a period is seen.
seen as (
    select * from numbered
    where last_period >= first_period
),

pairs as (
    select
        earlier.process,
        earlier.status as from_status,
        later.status as to_status,
        1 as object_count
    from seen as earlier
    inner join seen as later
        on
            earlier.process = later.process
            and earlier.object_id = later.object_id
            and earlier.last_period + 1 = later.first_period
    union all
    select
        process,
        status as from_status,
        status as to_status,
        last_period - first_period as object_count
    from seen
    where last_period > first_period
)

select
    process,
    from_status,
    to_status,
    '{{ grain }}' as grain,
    cast(sum(object_count) as bigint) as object_count,
    sum(object_count)
    / sum(sum(object_count)) over (partition by process, from_status) as probability
from pairs
group by process, from_status, to_status
