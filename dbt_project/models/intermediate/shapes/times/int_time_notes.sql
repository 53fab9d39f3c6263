-- One row per kind of time that was ignored in rows that still count, with its note.
{{ config(materialized='ephemeral') }}

with faulty as (
    select * from {{ ref('int_source_rows') }}
    where
        rejection_reason is null
        and (end_fault is not null or is_created_ignored or is_time_stray)
),

ignored as (
    {% for topic, fault, condition in [
        ('ignored_end', "'The end ' || end_fault", 'end_fault is not null'),
        ('ignored_created', "'The creation time is far from all other times'", 'is_created_ignored'),
        ('ignored_time', "'The time is far from all other times'", 'is_time_stray'),
    ] %}
        select
            row_id,
            row_number,
            '{{ topic }}' as topic,
            {{ fault }} as fault
        from faulty
        where {{ condition }}
        {% if not loop.last %}union all{% endif %}
    {% endfor %}
)

select
    topic,
    fault || ' in ' || {{ as_text('count(*)') }}
    || case when count(*) = 1 then ' row (row ' else ' rows (first in row ' end
    || {{ as_text('min_by(row_number, row_id)') }}
    || '), and is ignored. The rest of the row counts.' as message
from ignored
group by topic, fault
