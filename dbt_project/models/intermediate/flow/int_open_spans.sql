-- One row per open span whose chances are wanted, with its cell and the time left to its target.
{{ config(materialized='ephemeral') }}
{{ may_read(['int_objects', 'int_run']) }}

with spans as (
    select
        spans.process,
        spans.span_id,
        spans.object_key,
        coalesce(targets.is_working_time, false) as is_working_time,
        case when spans.is_met is null then spans.target_seconds - spans.elapsed_seconds end
            as spare_seconds
    from {{ ref('int_object_spans') }} as spans
    left join {{ ref('stg_spans') }} as targets on spans.target_id = targets.target_id
    -- The share that gets to the end of `cycle` is known from the endings.
    where spans.state = 'open' and (spans.span_id > 0 or spans.target_id is not null)
),

-- A span can be open in a finished object, which is a member of no cell. It takes a like one.
finished_cells as (
    select
        process,
        status,
        {{ wait_bin('age_seconds') }} as age_bin,
        min_by(cell_id, (age_seconds, started_at, cell_id)) as cell_id
    from {{ ref('int_current_stays') }}
    where is_finished
    group by process, status, age_bin
),

cells as (
    select
        object_key,
        cell_id
    from {{ ref('int_current_stays') }}
    where not is_finished
    {% if var('has_spans', true) %}
        union all
        select
            objects.object_key,
            finished_cells.cell_id
        from {{ ref('int_objects') }} as objects
        cross join {{ ref('int_run') }} as run
        inner join finished_cells
            on
                objects.process = finished_cells.process
                and objects.status = finished_cells.status
                and {{ wait_bin(seconds_between('objects.entered_at', 'run.as_of')) }}
                = finished_cells.age_bin
        where objects.is_finished
    {% endif %}
)

select
    spans.*,
    cells.cell_id,
    case when spans.spare_seconds is null then -1 else {{ sharp_bin('spans.spare_seconds') }} end
        as spare_bin
from spans
inner join cells on spans.object_key = cells.object_key
