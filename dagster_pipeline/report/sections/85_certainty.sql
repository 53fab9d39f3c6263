-- name: curves
-- Each posterior, thinned to at most 25 heights that are evenly spaced from low to high.
with cells as (
    select
        *,
        (row_number() over curve - 1) * 25
        // count(*) over (partition by from_status, to_status, method) as part,
        coalesce(lead(p) over curve - p, p - lag(p) over curve) as width
    from rpt_edge_posteriors
    where process = $process
    window curve as (partition by from_status, to_status, method order by p)
),

parts as (
    select
        from_status,
        to_status,
        method,
        part,
        min(p - width / 2) as low,
        max(p + width / 2) as high,
        round(avg(posterior) * 20, 3) as mass
    from cells
    group by from_status, to_status, method, part
)

select
    from_status,
    to_status,
    method,
    greatest(min(low), 0) as low,
    max(high) as high,
    list(mass order by part) as masses
from parts
group by from_status, to_status, method
order by from_status, to_status, method;

-- name: method_scores
select * from rpt_method_scores where process = $process order by f1 desc, method asc;
