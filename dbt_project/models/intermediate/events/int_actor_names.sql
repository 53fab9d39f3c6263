-- One row per process and spelling of an actor, or none, with the number that stands for it.
-- Spellings that differ only in letter case share an owner_id. A system account owns nothing.
with spellings as (
    select
        process_id,
        actor,
        count(case when is_from_source then 1 end) as row_count
    from {{ ref('int_events') }}
    where {{ var('has_actor', true) }}
    group by process_id, actor
),

processes as (
    select distinct
        process_id,
        process
    from {{ ref('int_status_names') }}
),

accounts as (
    select distinct lower(actor) as actor_key from {{ ref('stg_system_actors') }}
)

select
    spellings.*,
    processes.process,
    cast(row_number() over (order by spellings.process_id, spellings.actor) as integer) as actor_id,
    case
        when spellings.actor is not null and accounts.actor_key is null
            then cast(
                dense_rank() over (order by spellings.process_id, lower(spellings.actor)) as integer
            )
    end as owner_id
from spellings
inner join processes on spellings.process_id = processes.process_id
left join accounts on lower(spellings.actor) = accounts.actor_key
