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

{# Every numbered column, which the shapes pass on untouched. #}
{% macro carried_columns() -%}
    {{ return(
        statusflow.numbered_columns('attribute') + statusflow.numbered_columns('predictor')
        + statusflow.numbered_columns('customer')
    ) }}
{%- endmacro %}

{# Of these values, those that the source has. A column of nulls costs almost as much to sort. #}
{% macro given_values(values=['weight', 'actor_id', 'attributes', 'predictors']) -%}
    {%- set is_given = {
        'weight': var('has_weight', true),
        'actor_id': var('has_actor', true),
        'attributes': var('attribute_count', 0),
        'predictors': var('predictor_count', 0),
    } -%}
    {%- set given = [] -%}
    {%- for value in values if is_given[value] -%}
        {%- do given.append(value) -%}
    {%- endfor -%}
    {{ return(given) }}
{%- endmacro %}

{# The column that holds such a value, or a null of its type. #}
{% macro given_or_null(value, column) -%}
    {%- set data_type = {'weight': 'double', 'actor_id': 'integer'}.get(value) or dbt.type_string() -%}
    {{ column if value in statusflow.given_values() else 'cast(null as ' ~ data_type ~ ')' }}
{%- endmacro %}
