{#
    The same rule as python_models/survival/bins.py: 0 under a second, then four bins to each
    doubling, as far as bin 129, which reaches 160 years. `parts` cuts each of those further.
#}
{% macro wait_bin(seconds, parts=1) -%}
    {%- set per_doubling, last_bin = 4 * parts, 129 * parts -%}
    cast(case
        when {{ seconds }} >= 1
            then least(1 + floor({{ per_doubling }} * log2({{ seconds }})), {{ last_bin }})
        else 0
    end as bigint)
{%- endmacro %}

{# SHARP_PER_BIN in bins.py. Bins this narrow place a quantile to within 1%. #}
{% macro sharp_bins_per_bin() -%}
    {{ return(16) }}
{%- endmacro %}

{% macro sharp_bin(seconds) -%}
    {{ statusflow.wait_bin(seconds, statusflow.sharp_bins_per_bin()) }}
{%- endmacro %}

{% macro local_date(moment) -%}
    cast({{ statusflow.to_local(moment) }} as date)
{%- endmacro %}

{% macro as_text(value) -%}
    cast({{ value }} as {{ dbt.type_string() }})
{%- endmacro %}

{# Days since a Monday. #}
{% macro day_number(day) -%}
    {{ statusflow.days_between("cast('0001-01-01' as date)", day) }}
{%- endmacro %}

{# Consecutive numbers for consecutive days, weeks or months. #}
{% macro period_number(moment, grain) -%}
    {%- set day = statusflow.local_date(moment) -%}
    {%- if grain == 'month' -%}
        (12 * year({{ day }}) + month({{ day }}))
    {%- elif grain == 'week' -%}
        cast(floor({{ statusflow.day_number(day) }} / 7) as integer)
    {%- else -%}
        cast({{ statusflow.day_number(day) }} as integer)
    {%- endif -%}
{%- endmacro %}

{# "41 days", "5 hours" or "12 minutes": in the largest unit of which there are at least two. #}
{% macro in_words(seconds) -%}
    case
        {% for unit, size in [('days', 86400), ('hours', 3600), ('minutes', 60), ('seconds', 1)] -%}
            when {{ seconds }} >= {{ 0 if loop.last else 2 * size }}
                then {{ statusflow.as_text('cast(round(' ~ seconds ~ ' / ' ~ size ~ ') as bigint)') }} || ' {{ unit }}'
        {% endfor -%}
    end
{%- endmacro %}

{# Earlier times are placeholders, such as 0001-01-01, and would stretch every calendar to them. #}
{% macro earliest_time() -%}
    cast('1900-01-01' as timestamp)
{%- endmacro %}

{# The month of a local date, or its week in a log too short to have several months. #}
{% macro start_period(day, history_seconds) -%}
    {%- set least_days_for_months = 120 -%}
    case
        when {{ history_seconds }} >= 86400 * {{ least_days_for_months }}
            then substr({{ statusflow.as_text(day) }}, 1, 7)
        else 'week of ' || {{ statusflow.as_text("cast(date_trunc('week', " ~ day ~ ") as date)") }}
    end
{%- endmacro %}
