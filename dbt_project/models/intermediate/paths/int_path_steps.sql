-- One row per path_key and step, as one of the objects with that key took it.
with paths as (
    select
        path_key,
        min(object_key) as object_key,
        count(*) as object_count
    from {{ ref('int_paths') }}
    group by path_key
)

select
    paths.path_key,
    paths.object_count,
    stays.step,
    stays.status_id,
    stays.previous_id,
    stays.earlier_id,
    stays.next_id
from paths
inner join {{ ref('int_keyed_stays') }} as stays on paths.object_key = stays.object_key
