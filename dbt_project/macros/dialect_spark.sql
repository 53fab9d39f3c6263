{# Spark's spellings of the macros in dialect.sql. The session's time zone is UTC. #}

{% macro spark__quantile(value, share) -%}
    percentile({{ value }}, {{ share }})
{%- endmacro %}

{% macro spark__quantiles(value, shares) -%}
    percentile({{ value }}, array({{ shares | join(', ') }}))
{%- endmacro %}

{% macro spark__all_but(columns) -%}
    * except ({{ columns | join(', ') }})
{%- endmacro %}

{% macro spark__element(values, place) -%}
    element_at({{ values }}, {{ place }})
{%- endmacro %}

{% macro spark__scrambled(integers) -%}
    xxhash64({{ integers | join(', ') }})
{%- endmacro %}

{% macro spark__seconds_between(earlier, later) -%}
    ((unix_micros({{ later }}) - unix_micros({{ earlier }})) / 1e6)
{%- endmacro %}

{% macro spark__last_known(value) -%}
    last_value({{ value }}) ignore nulls
{%- endmacro %}

{% macro spark__join_in_order(text, separator, position) -%}
    listagg({{ text }}, '{{ separator }}') within group (order by {{ position }})
{%- endmacro %}

{% macro spark__json_text(names_and_values) -%}
    {{ 'to_json(map(' ~ names_and_values | join(', ') ~ '))' if names_and_values else 'cast(null as string)' }}
{%- endmacro %}

{# Spark cannot normalise Unicode, so composed and decomposed accents stay apart. #}
{% macro spark__status_key(spelling) -%}
    regexp_replace(
        regexp_replace(lower({{ statusflow.narrowed(spelling) }}), r'[\s\p{Z}]+', ' '),
        r'(?<=^-?\d{1,30})\.0$|\.$', ''
    )
{%- endmacro %}

{% macro spark__integers_to(last) -%}
    (select explode(sequence(0, {{ last }})) as n)
{%- endmacro %}

{% macro spark__add_seconds(moment, seconds) -%}
    timestamp_micros(unix_micros({{ moment }}) + cast(bround(1e6 * ({{ seconds }})) as bigint))
{%- endmacro %}

{% macro spark__rezone(moment, old_zone, new_zone) -%}
    from_utc_timestamp(to_utc_timestamp({{ moment }}, '{{ old_zone }}'), '{{ new_zone }}')
{%- endmacro %}

{% macro spark__unit_hash(text) -%}
    (cast(conv(substr(md5({{ text }}), 1, 8), 16, 10) as bigint) / {{ 2 ** 32 }})
{%- endmacro %}

{% macro spark__days_between(earlier, later) -%}
    datediff({{ later }}, {{ earlier }})
{%- endmacro %}

{% macro spark__url_part(text) -%}
    replace(replace(replace(url_encode({{ text }}), '+', '%20'), '*', '%2A'), '%7E', '~')
{%- endmacro %}

{% macro spark__json_value(text, name) -%}
    try_element_at(from_json({{ text }}, 'map<string, string>'), {{ name }})
{%- endmacro %}
