{# A number in [0, 1) for a whole number below 3 billion. Consecutive ones spread evenly, by the
   golden ratio (Fibonacci hashing), so those below any share are an even sample. #}
{% macro evenly_spread(number) -%}
    ((({{ number }}) * 2654435769) % 4294967296 / 4294967296)
{%- endmacro %}
