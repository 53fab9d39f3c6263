{# attribute_1, attribute_2, ...: the raw columns of one kind. Their names are in raw.run. #}
{% macro numbered_columns(kind) -%}
    {%- set columns = [] -%}
    {%- for number in range(1, var(kind ~ '_count', 0) + 1) -%}
        {%- do columns.append(kind ~ '_' ~ number) -%}
    {%- endfor -%}
    {{ return(columns) }}
{%- endmacro %}

{# Those columns as one JSON object under the names that the user knows. #}
{% macro named_values(kind, values_from, names_from) -%}
    {%- set parts = [] -%}
    {%- for column in statusflow.numbered_columns(kind) -%}
        {%- do parts.extend([names_from ~ '.' ~ column ~ '_name', values_from ~ '.' ~ column]) -%}
    {%- endfor -%}
    {{ statusflow.json_text(parts) }}
{%- endmacro %}

{% macro carried_columns() -%}
    {{ return(
        statusflow.numbered_columns('attribute') + statusflow.numbered_columns('predictor')
        + statusflow.numbered_columns('customer')
    ) }}
{%- endmacro %}
