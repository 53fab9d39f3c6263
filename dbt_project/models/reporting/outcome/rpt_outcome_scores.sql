-- One row per model, scored on the latest period.
select
    process,
    model,
    predictor,
    log_loss,
    observation_count
from {{ source('inferred', 'outcome_scores') }}
