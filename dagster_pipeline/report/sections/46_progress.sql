-- name: cumulative_flow
-- One row per band, from the bottom, with a count for each day from first_date. All endings are one
-- band, and so are the statuses beyond the fullest nine.
with days as (
    from rpt_status_days
    where process = $process and not is_forecast
    qualify day_date > max(day_date) over () - 180
),

bands as (
    select
        status,
        case
            when is_terminal then 'finished'
            when row_number() over (order by is_terminal, sum(days.object_count) desc, status) > 9
                then 'other'
            else 'status'
        end as kind
    from days
    inner join rpt_statuses using (process, status)
    group by status, is_terminal
),

counts as (
    select kind, if(kind = 'status', status, null) as band, day_date, sum(object_count) as object_count
    from days
    inner join bands using (status)
    group by all
),

steps_left as (
    select status as band, max(expected_steps) as steps
    from rpt_ending_chances
    where process = $process
    group by status
)

select kind, band, min(day_date) as first_date, list(object_count order by day_date) as counts
from counts
left join steps_left using (band)
group by kind, band, steps
having max(object_count) > 0
order by kind, steps, band;

-- name: cycles
-- A sample that looks random, and is the same in each run.
select
    object_id,
    finished_at,
    cycle_seconds,
    (select count(cycle_seconds) from rpt_objects where process = $process) as total
from rpt_objects
where process = $process and cycle_seconds is not null
order by hash(object_id), object_id
limit 1500;
