-- name: compared_stays
select status, next_status, seconds, stay_count, object_count / visit_count as objects_per_visit
from stay_counts
inner join visits using (status);
