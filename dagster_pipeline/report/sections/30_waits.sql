-- name: wait_bins
-- One row per edge. A bin is [band, moves], and band n begins at 2 ^ (n / 2) seconds.
with halved as (
    select
        from_status,
        to_status,
        floor(2 * log2(greatest(from_seconds, 0.75)) + 1e-6) as band,
        sum(moved_count) as moved_count
    from rpt_wait_bins
    where process = $process and to_status is not null
    group by from_status, to_status, band
)

select
    from_status,
    to_status,
    list([band, moved_count] order by band) as bins
from halved
group by from_status, to_status
order by sum(moved_count) desc, from_status asc, to_status asc
limit 150;

-- name: drift
select * exclude (process), count(*) over () as total
from rpt_edge_drift
where process = $process
order by is_drift desc, change_probability desc, latest_count desc, from_status asc, to_status asc
limit 40;
