-- One row per source row, under the latest process of its object.
{{ config(materialized='view') }}

-- depends_on: {{ ref('int_passed_objects') }}
{% if var('has_process', true) %}
    select
        source_rows.{{ all_but(['process']) }},
        coalesce(passed.latest_process, source_rows.process) as process
    from {{ ref('int_source_rows') }} as source_rows
    left join {{ ref('int_passed_objects') }} as passed
        on source_rows.object_id = passed.object_id and source_rows.process = passed.process
{% else %}
    select * from {{ ref('int_source_rows') }}
{% endif %}
