{# Later times are in the future. A log whose dates were shifted has its present at --as-of. #}
{% macro present(run) -%}
    greatest({{ run }}.started_at, {{ run }}.requested_as_of)
{%- endmacro %}

{# A silence that no thin tail explains. It is short of ten years, so as to catch a mistyped decade. #}
{% macro far_days() -%}
    {{ return(8 * 365) }}
{%- endmacro %}

{# Unix time that is zero, or in the wrong unit, falls before this day, as does a mistyped century. #}
{% macro end_of_epoch_year() -%}
    cast('1971-01-01' as date)
{%- endmacro %}

{# Clocks that were never set also show a New Year's Day up to 2001, or its eve in another zone. #}
{% macro may_be_placeholder(day) -%}
    (
        {{ day }} < {{ statusflow.end_of_epoch_year() }}
        or (dayofyear({{ day }} + 1) <= 2 and year({{ day }} + 1) <= 2001)
    )
{%- endmacro %}

{# Whether another year would put a day within `margin_days` of a date, or of a range of dates. #}
{% macro fits_in_another_year(day, first_date, margin_days, last_date=none) -%}
    {%- set year_days = 365.25 -%}
    {#- Leap years move a date by up to a day. -#}
    {%- set margin = '(' ~ margin_days ~ ' + 1)' -%}
    {%- set offset = '(' ~ statusflow.days_between(first_date, day) ~ ' + ' ~ margin ~ ')' -%}
    coalesce(
        floor({{ offset }} / {{ year_days }}) != 0
        and {{ offset }} - {{ year_days }} * floor({{ offset }} / {{ year_days }})
        <= {{ statusflow.days_between(first_date, last_date or first_date) }} + 2 * {{ margin }},
        false
    )
{%- endmacro %}
