-- One row per status, and ending or stall that its objects come to.
select
    process,
    status,
    ending_status,
    probability,
    expected_steps,
    is_stall
from {{ source('inferred', 'ending_chances') }}
