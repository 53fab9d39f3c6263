{# 'A' for 1, 'B' for 2, and so on through ASCII, so that an order of tied events is a word. #}
{% macro nth_letter(number) -%}
    {%- set code_before_a = 64 -%}
    chr({{ code_before_a }} + cast({{ number }} as integer))
{%- endmacro %}
