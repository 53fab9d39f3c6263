{# Everything that SQL engines spell differently. The defaults are DuckDB's. #}

{% macro quantile(value, share) -%}
    {{ return(adapter.dispatch('quantile', 'statusflow')(value, share)) }}
{%- endmacro %}
{% macro default__quantile(value, share) -%}
    quantile_cont({{ value }}, {{ share }})
{%- endmacro %}

{% macro seconds_between(earlier, later) -%}
    {{ return(adapter.dispatch('seconds_between', 'statusflow')(earlier, later)) }}
{%- endmacro %}
{% macro default__seconds_between(earlier, later) -%}
    ((epoch_us({{ later }}) - epoch_us({{ earlier }})) / 1e6)
{%- endmacro %}

{# The last value that is not null; follow it with an over clause. #}
{% macro last_known(value) -%}
    {{ return(adapter.dispatch('last_known', 'statusflow')(value)) }}
{%- endmacro %}
{% macro default__last_known(value) -%}
    last_value({{ value }} ignore nulls)
{%- endmacro %}

{% macro join_in_order(text, separator, position) -%}
    {{ return(adapter.dispatch('join_in_order', 'statusflow')(text, separator, position)) }}
{%- endmacro %}
{% macro default__join_in_order(text, separator, position) -%}
    string_agg({{ text }}, '{{ separator }}' order by {{ position }})
{%- endmacro %}

{# Text of a JSON object from alternating names and values; null for none. #}
{% macro json_text(names_and_values) -%}
    {{ return(adapter.dispatch('json_text', 'statusflow')(names_and_values)) }}
{%- endmacro %}
{% macro default__json_text(names_and_values) -%}
    {%- if names_and_values -%}
        cast(json_object({{ names_and_values | join(', ') }}) as varchar)
    {%- else -%}
        cast(null as varchar)
    {%- endif -%}
{%- endmacro %}

{# What the spellings of one status share. '1.0' is how data frames write 1 beside empty cells. #}
{% macro status_key(spelling) -%}
    {{ return(adapter.dispatch('status_key', 'statusflow')(spelling)) }}
{%- endmacro %}
{% macro default__status_key(spelling) -%}
    regexp_replace(
        regexp_replace(lower(nfc_normalize({{ spelling }})), '[\s\p{Z}]+', ' ', 'g'),
        '^(-?\d+)\.0$', '\1'
    )
{%- endmacro %}
