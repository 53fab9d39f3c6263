-- name: outcome_scores
select * exclude (process)
from rpt_outcome_scores
where process = $process
order by log_loss, predictor;

-- name: calibration
select
    avg(probability) as predicted,
    avg(cast(is_success as integer)) as actual,
    count(*) as observation_count
from (
    select *, ntile(10) over (order by probability, loss_rank) as tenth
    from rpt_outcome_losses
    where process = $process
)
group by tenth
order by tenth;

-- name: losses
-- At most 200 points, from the best prediction (share 0) to the worst (share 1).
select
    1 - avg(loss_rank) / max(total) as share,
    avg(loss) as loss,
    avg(loss_low) as low,
    avg(loss_high) as high
from (select *, count(*) over () as total from rpt_outcome_losses where process = $process)
group by (loss_rank - 1) * 200 // total
order by share;

-- name: coefficients
select predictor, value, value_low, value_high from rpt_outcome_coefficients
where process = $process and parameter = 'theta'
order by value desc
limit 20;

-- name: taus
select tau, log_loss, worst_log_loss from rpt_outcome_taus where process = $process order by tau;

-- name: endings
select ending_status, is_stall, object_count, probability
from rpt_endings
where process = $process and (object_count > 0 or probability >= 0.005)
order by probability desc, ending_status asc
limit 12;

-- name: open_chances
select
    object_id,
    status,
    actor,
    probability,
    probability_low,
    probability_high,
    count(*) over () as total
from rpt_outcome_predictions
inner join rpt_open_objects using (process, object_id)
where process = $process and not has_succeeded
order by probability desc, object_id asc
limit 5 * $list_rows;
