-- One row per object that has reached a success status.
{{ config(materialized='view') }}

select paths.object_key
from {{ ref('int_paths') }} as paths
where paths.path_key in (
    select steps.path_key
    from {{ ref('int_path_steps') }} as steps
    inner join {{ ref('int_statuses') }} as statuses on steps.status_id = statuses.status_id
    inner join {{ ref('int_success_statuses') }} as named
        on statuses.process = named.process and statuses.status = named.status
)
