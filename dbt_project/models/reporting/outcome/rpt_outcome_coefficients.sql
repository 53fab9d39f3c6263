-- One row per parameter of the pooled logit.
select
    process,
    parameter,
    predictor,
    value,
    value_low,
    value_high
from {{ source('inferred', 'outcome_coefficients') }}
