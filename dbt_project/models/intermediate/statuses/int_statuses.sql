-- One row per status of a process, with the number that stands for it.
select
    status_id,
    min(process) as process,
    min(status) as status
from {{ ref('int_status_names') }}
group by status_id
