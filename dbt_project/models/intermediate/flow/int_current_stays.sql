-- One row per unfinished object, and one per cell of finished ones. Objects that are alike share a
-- cell, and Python forecasts cells: the more objects are open, the coarser the likeness.
{# Up to this many open objects, cells are fine enough that nearly each object has its own. #}
{% set most_in_detail = 20000 %}
{# Ages in one cell differ by up to 0.5% in detail, and otherwise by up to 6%. #}
{% set fine_bins_per_doubling, coarse_bins_per_doubling = 128, 12 %}
{# Coarse cells join this many bins of the object's age on entering its status: a factor of 4. #}
{% set coarse_object_age_bins = 8 %}
{# Coarse cells tell only the commonest paths apart. #}
{% set common_paths = 100 %}

with stays as (
    select
        objects.object_key,
        objects.object_id,
        objects.status_id,
        objects.previous_id,
        objects.earlier_id,
        objects.step,
        objects.entered_at,
        objects.is_entry_known as is_start_known,
        objects.predictors,
        objects.path_key,
        codes.path_rank,
        objects.started_at,
        objects.is_finished,
        objects.weight,
        objects.actor,
        {{ seconds_between('objects.entered_at', 'run.as_of') }} as age_seconds,
        {{ wait_bin(seconds_between('objects.started_at', 'objects.entered_at')) }}
            as object_age_bin,
        not objects.is_finished
        and (
            select count(*) from {{ ref('int_objects') }} as all_objects
            where not all_objects.is_finished
        )
        <= {{ most_in_detail }}
            as is_detailed
    from {{ ref('int_objects') }} as objects
    inner join {{ ref('int_path_codes') }} as codes on objects.path_key = codes.path_key
    cross join {{ ref('int_run') }} as run
    where objects.deleted_at is null
),

members as (
    select
        *,
        floor(log2(greatest(age_seconds, 1)) * case
            when is_detailed then {{ fine_bins_per_doubling }}
            else {{ coarse_bins_per_doubling }}
        end) as like_age,
        case
            when is_detailed then object_age_bin
            when not is_finished then floor(object_age_bin / {{ coarse_object_age_bins }})
        end as like_object_age,
        case when is_detailed or path_rank <= {{ common_paths }} then path_rank end as like_path,
        case when not is_finished then predictors end as like_predictors
    from stays
),

{% set likeness = [
    'status_id', 'previous_id', 'is_start_known', 'is_finished', 'like_age', 'like_object_age',
    'like_path', 'like_predictors'
] %}

cells as (
    select
        {{ likeness | join(', ') }},
        -- The object that stands for a cell is picked by its times, as if at random, not by its id.
        -- In tens of seconds, any age is within the range of evenly_spread.
        min_by(
            object_id,
            (
                {{ evenly_spread('cast(floor(age_seconds / 10) as bigint)') }},
                entered_at, started_at, path_rank, object_id
            )
        ) as cell_id,
        count(*) as cell_count,
        round(sum(weight) / count(*), 6) as cell_weight
    from members
    group by {{ likeness | join(', ') }}
)

select
    statuses.process,
    members.object_key,
    members.object_id,
    members.path_key,
    statuses.status,
    previous.status as previous_status,
    earlier.status as earlier_status,
    cast(members.step as bigint) as step,
    members.started_at,
    members.entered_at,
    members.age_seconds,
    members.is_start_known,
    members.is_finished,
    members.weight,
    members.actor,
    members.predictors,
    cells.cell_id,
    cells.cell_count,
    cells.cell_weight
from members
inner join cells
    on
        (not members.is_finished or members.object_id = cells.cell_id)
        {% for column in likeness %}
            and members.{{ column }} is not distinct from cells.{{ column }}
        {% endfor %}
inner join {{ ref('int_statuses') }} as statuses on members.status_id = statuses.status_id
left join {{ ref('int_statuses') }} as previous on members.previous_id = previous.status_id
left join {{ ref('int_statuses') }} as earlier on members.earlier_id = earlier.status_id
