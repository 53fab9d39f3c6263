-- name: delivery
-- One row for each number of objects, with its dates in order of confidence.
select object_count, list(finish_at order by confidence) as dates
from rpt_delivery_dates
where process = $process
group by object_count
order by object_count;
