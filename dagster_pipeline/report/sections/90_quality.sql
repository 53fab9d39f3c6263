-- name: rejections
select reason, count(*) as row_count
from fct_rejected_rows
group by reason
order by row_count desc, reason asc;

-- name: rejected_rows
-- The first rows of each reason come first, so that a cut list has them all.
select source, row_number, reason, object_id, status, time_text, count(*) over () as total
from fct_rejected_rows
order by row_number() over (partition by reason order by source, row_number, status), reason
limit $list_rows;

-- name: noise
select * from rpt_noise where process = $process;

-- name: suspects
select
    object_id,
    row_number,
    event_at,
    previous_status,
    status,
    next_status,
    suggested_status,
    error_probability,
    count(*) over () as total
from rpt_suspect_events
where process = $process
order by event_at desc, object_id asc, step asc
limit $list_rows;
