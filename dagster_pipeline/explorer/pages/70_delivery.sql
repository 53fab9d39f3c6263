-- name: selected_delivery
-- Like the query `delivery`, from the dates that planning.py has worked out.
select
    object_count,
    list(getvariable('as_of') + to_seconds(remaining_seconds) order by confidence) as dates
from selected_dates
group by object_count
order by object_count;
