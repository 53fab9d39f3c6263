-- One row per pair whose two actors are both modelled.
{{ config(materialized='view') }}

with actors as (
    select distinct
        process,
        actor
    from {{ ref('int_modelled_actors') }}
)

select
    pairs.process,
    pairs.from_actor,
    pairs.to_actor
from {{ ref('int_handoff_pairs') }} as pairs
inner join actors as senders on pairs.process = senders.process and pairs.from_actor = senders.actor
inner join
    actors as receivers
    on pairs.process = receivers.process and pairs.to_actor = receivers.actor
