-- One row per source row, under the latest process of its object.
{{ config(materialized='view') }}

-- depends_on: {{ ref('int_passed_objects') }}
{% if var('has_process', true) %}
    {{ under_latest_process(ref('int_source_rows'), ref('int_passed_objects')) }}
{% else %}
    select * from {{ ref('int_source_rows') }}
{% endif %}
