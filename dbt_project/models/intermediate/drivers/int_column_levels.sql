-- One row per set of values that some object has, and factor that is read from those columns.
{{ config(materialized='ephemeral') }}

with kinds as (
    select distinct
        process,
        attributes,
        predictors
    from {{ ref('int_objects') }}
),

factors as (
    select
        process,
        factor,
        source,
        column_name,
        count(level) > 0 as has_bands
    from {{ ref('int_factors') }}
    where column_name is not null
    group by process, factor, source, column_name
),

cells as (
    select
        kinds.*,
        factors.factor,
        factors.has_bands,
        {{ json_value(
            "case when factors.source = 'attribute' then kinds.attributes else kinds.predictors end",
            'factors.column_name'
        ) }} as cell_text
    from kinds
    inner join factors on kinds.process = factors.process
)

select
    cells.process,
    cells.attributes,
    cells.predictors,
    cells.factor,
    case when cells.has_bands then bands.level else cells.cell_text end as level
from cells
left join {{ ref('int_factors') }} as bands
    on
        cells.process = bands.process
        and cells.factor = bands.factor
        and try_cast(cells.cell_text as double) >= bands.from_value
        and try_cast(cells.cell_text as double) < bands.to_value
