-- name: variants
select
    path,
    object_count,
    case when is_finished then median_seconds end as median_seconds,
    is_finished,
    count(*) over () as total
from fct_variants
where process = $process
order by variant_rank
limit $list_rows;
