-- One row per held-out observation.
select
    process,
    object_id,
    observed_at,
    status,
    weight,
    is_success,
    probability,
    loss,
    loss_low,
    loss_high,
    loss_rank,
    rank_in_outcome,
    is_worst
from {{ source('inferred', 'outcome_losses') }}
