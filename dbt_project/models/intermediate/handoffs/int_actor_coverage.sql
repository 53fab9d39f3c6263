-- One row per process: its rows with an actor, with none, and with a system account.
{{ config(materialized='view') }}

select
    process,
    cast(sum(case when actor is not null then row_count else 0 end) as bigint) as named_count,
    cast(sum(case when actor is null then row_count else 0 end) as bigint) as empty_count,
    cast(sum(case when actor is not null and owner_id is null then row_count else 0 end) as bigint)
        as system_count
from {{ ref('int_actor_names') }}
group by process
