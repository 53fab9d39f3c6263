-- name: time_drivers
-- The slow levels, and the fast ones of a factor that has no slow one. Trifles are left out.
with findings as (
    select status, factor, level, object_count, ratio, ratio_low, ratio_high, excess_seconds
    from rpt_drivers
    where
        process = $process
        and is_credible
        and abs(excess_seconds)
        > (select sum(waiting_seconds) / 1000 from rpt_statuses where process = $process)
    qualify excess_seconds > 0 or max(excess_seconds) over (partition by factor) < 0
)

select *, excess_seconds / object_count as each_seconds, count(*) over () as total
from findings
order by factor = 'start period', excess_seconds desc, factor, level, status
limit $list_rows;

-- name: outcome_drivers
select
    measure, factor, level, object_count, ratio, ratio_low, ratio_high, excess_count,
    count(*) over () as total
from rpt_drivers
where
    process = $process
    and is_credible
    and case when measure = 'rework' then excess_count > 0 else excess_count < 0 end
order by abs(excess_count) desc, measure, factor, level
limit $list_rows;

-- name: segments
-- The largest levels of each factor, and the latest periods.
select * exclude (process, reached_count, p95_seconds), count(*) over by_factor as total
from rpt_segments
where process = $process
window by_factor as (partition by span, factor)
qualify row_number() over (
    by_factor order by case when factor = 'start period' then level end desc, object_count desc, level
) <= 1000
order by list_position(['actor', 'weight band', 'start period'], factor) nulls first, factor, object_count desc, level, span
limit 20000;
