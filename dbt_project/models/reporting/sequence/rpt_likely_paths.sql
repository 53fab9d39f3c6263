-- The five likeliest paths from each start status to an ending.
select
    process,
    start_status,
    path_rank,
    path,
    probability
from {{ source('inferred', 'likely_paths') }}
