{# The same rule as python_models/survival/bins.py: 0 under a second, then four bins per doubling. #}
{% macro wait_bin(seconds) -%}
    cast(case
        when {{ seconds }} >= 1 then least(1 + floor(4 * log2({{ seconds }})), 129)
        else 0
    end as bigint)
{%- endmacro %}

{% macro local_date(moment) -%}
    cast({{ statusflow.to_local(moment) }} as date)
{%- endmacro %}

{% macro as_text(value) -%}
    cast({{ value }} as {{ dbt.type_string() }})
{%- endmacro %}
