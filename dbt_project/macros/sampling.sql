{# A number in [0, 1) for a whole number below 3 billion. Consecutive ones spread evenly, by the
   golden ratio (Fibonacci hashing), so those below any share are an even sample. #}
{% macro evenly_spread(number) -%}
    {%- set modulus = 2 ** 32 -%}
    {%- set modulus_over_golden_ratio = 2654435769 -%}
    ((({{ number }}) * {{ modulus_over_golden_ratio }}) % {{ modulus }} / {{ modulus }})
{%- endmacro %}
