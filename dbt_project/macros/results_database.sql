{#
    On DuckDB, statusflow's runs build the file that gets published, which is attached as `results`.
    It holds the public models, and those tagged `behind_views`, which public views and the explorer read.
#}
{% macro generate_database_name(custom_database_name, node) -%}
    {%- set is_published = node.config.get('access') == 'public'
        or 'behind_views' in node.config.get('tags', []) -%}
    {%- if is_published and var('standalone', false) and target.type == 'duckdb' -%}
        results
    {%- else -%}
        {{ return(dbt.generate_database_name(custom_database_name, node)) }}
    {%- endif -%}
{%- endmacro %}
