{# What the models of the milestones shape share. Milestones are numbered from 1, in their usual order. #}

{% macro milestone_numbers() -%}
    {{ return(range(1, var('milestone_count', 0) + 1) | list) }}
{%- endmacro %}

{# The columns of a row that each of its cells passes on untouched. #}
{% macro passed_on_columns() -%}
    {{ return(
        ['source', 'row_number', 'has_extra_fields', 'process', 'has_empty_process', 'object_id']
        + ['weight', 'actor'] + statusflow.carried_columns()
    ) }}
{%- endmacro %}

{# A relation with the column milestone_number, from 0 to the last milestone's. #}
{% macro milestone_slots() -%}
    (values (0){% for number in statusflow.milestone_numbers() %}, ({{ number }}){% endfor %})
        as slots (milestone_number)
{%- endmacro %}

{# The column of a slot's milestone, such as milestone_2_name. It is null for slot 0. #}
{% macro slot_value(relation, suffix, data_type=dbt.type_string()) -%}
    case slots.milestone_number
        when 0 then cast(null as {{ data_type }})
        {% for number in statusflow.milestone_numbers() -%}
            when {{ number }} then {{ relation }}.milestone_{{ number }}_{{ suffix }}
        {% endfor -%}
    end
{%- endmacro %}

{# Whether the text, in lower case, holds one of these patterns. Engines differ on backslashes. #}
{% macro holds_pattern(text, patterns) -%}
    (regexp_extract(lower({{ text }}), '{{ patterns | join("|") }}', 0) != '')
{%- endmacro %}

{#
    A cell's time, or null if it is one that systems write for "not yet": their earliest date, their
    latest, or the start of Unix time. The margins allow for any time zone.
#}
{% macro reached_at(moment) -%}
    case
        when
            {{ moment }} between cast('1900-01-03' as timestamp) and cast('2999-01-01' as timestamp)
            and {{ moment }} not between cast('1969-12-31' as timestamp)
            and cast('1970-01-02' as timestamp)
            then {{ moment }}
    end
{%- endmacro %}

{# A cell's unread text, or null if it says "not yet", as NULL, #N/A, - and 0000-00-00 do. #}
{% macro unreadable_text(text) -%}
    {%- set filler = '[-–—0 .:/?#<>()]*' -%}
    {%- set patterns = [
        '^' ~ filler ~ '(null|none|nil|blank|empty|n|n[/.]?a|nan|nat|infinity)?' ~ filler ~ '$',
        '(^|[^0-9])(0000|0001|1899|1900|9999)([-/. ]|$)',
    ] -%}
    case
        when not {{ statusflow.holds_pattern("replace(" ~ text ~ ", chr(92), '-')", patterns) }}
            then {{ text }}
    end
{%- endmacro %}

{# A time as the source's clocks showed it. The zone is a checked name. #}
{% macro to_source_zone(moment) -%}
    {%- set zone = var('source_timezone', 'UTC') -%}
    {{ moment if zone == 'UTC' else adapter.dispatch('rezone', 'statusflow')(moment, 'UTC', zone) }}
{%- endmacro %}
