-- name: rejections
select reason, count(*) as row_count, min(row_number, 5) as row_numbers
from fct_rejected_rows
group by reason
order by row_count desc, reason asc;

-- name: noise
select * from rpt_noise where process = $process;

-- name: suspects
select
    object_id,
    row_number,
    event_at,
    status,
    suggested_status,
    error_probability,
    count(*) over () as total
from rpt_suspect_events
where process = $process
order by event_at desc, object_id asc, step asc
limit 100;
