-- One row per fixed tau that the pool was refitted at.
select
    process,
    tau,
    posterior,
    log_loss,
    worst_log_loss
from {{ source('inferred', 'outcome_taus') }}
