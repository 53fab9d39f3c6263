-- One row per status_id.
select
    status_id,
    min(process) as process,
    min(status) as status
from {{ ref('stg_status_names') }}
group by status_id
