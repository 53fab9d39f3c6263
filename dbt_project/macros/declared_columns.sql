{# The columns that this model's YAML declares, for a model that publishes a table as it is. #}
{% macro declared_columns() -%}
    {{ model.columns | join(', ') }}
{%- endmacro %}
