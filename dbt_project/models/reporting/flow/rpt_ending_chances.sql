-- One row per status and ending that real edges lead to from it.
select
    process,
    status,
    ending_status,
    probability,
    expected_steps
from {{ source('inferred', 'ending_chances') }}
