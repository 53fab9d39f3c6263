{# Everything that SQL engines spell differently. The defaults are DuckDB's. #}

{% macro quantile(value, share) -%}
    {{ return(adapter.dispatch('quantile', 'statusflow')(value, share)) }}
{%- endmacro %}
{% macro default__quantile(value, share) -%}
    quantile_cont({{ value }}, {{ share }})
{%- endmacro %}

{# A list of quantiles, from one copy of the values. #}
{% macro quantiles(value, shares) -%}
    {{ return(adapter.dispatch('quantiles', 'statusflow')(value, shares)) }}
{%- endmacro %}
{% macro default__quantiles(value, shares) -%}
    quantile_cont({{ value }}, {{ shares }})
{%- endmacro %}

{# Every column but these. #}
{% macro all_but(columns) -%}
    {{ return(adapter.dispatch('all_but', 'statusflow')(columns)) }}
{%- endmacro %}
{% macro default__all_but(columns) -%}
    * exclude ({{ columns | join(', ') }})
{%- endmacro %}

{# A list's element, counted from 1. #}
{% macro element(values, place) -%}
    {{ return(adapter.dispatch('element', 'statusflow')(values, place)) }}
{%- endmacro %}
{% macro default__element(values, place) -%}
    list_extract({{ values }}, {{ place }})
{%- endmacro %}

{# 64 well-mixed bits of some integers. They differ between engines, so no result may show them. #}
{% macro scrambled(integers) -%}
    {{ return(adapter.dispatch('scrambled', 'statusflow')(integers)) }}
{%- endmacro %}
{% macro default__scrambled(integers) -%}
    hash(hash({{ integers | join(', ') }}))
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
        regexp_replace(
            lower(nfc_normalize({{ statusflow.narrowed(spelling) }})), '[\s\p{Z}]+', ' ', 'g'
        ),
        '^(-?\d+)\.0$|\.$', '\1'
    )
{%- endmacro %}

{# East Asian keyboards type full-width letters and digits. #}
{% macro narrowed(text) -%}
    translate(
        {{ text }},
        '０１２３４５６７８９ＡＢＣＤＥＦＧＨＩＪＫＬＭＮＯＰＱＲＳＴＵＶＷＸＹＺａｂｃｄｅｆｇｈｉｊｋｌｍｎｏｐｑｒｓｔｕｖｗｘｙｚ',
        '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz'
    )
{%- endmacro %}

{# A relation with the column n, from 0 to the value of a scalar subquery. #}
{% macro integers_to(last) -%}
    {{ return(adapter.dispatch('integers_to', 'statusflow')(last)) }}
{%- endmacro %}
{% macro default__integers_to(last) -%}
    (select unnest(generate_series(0, {{ last }})) as n)
{%- endmacro %}

{% macro add_seconds(moment, seconds) -%}
    {{ return(adapter.dispatch('add_seconds', 'statusflow')(moment, seconds)) }}
{%- endmacro %}
{% macro default__add_seconds(moment, seconds) -%}
    ({{ moment }} + to_microseconds(cast(1e6 * ({{ seconds }}) as bigint)))
{%- endmacro %}

{# A time's wall-clock reading in the reporting time zone, and back. The zone is a checked name. #}
{% macro to_local(moment) -%}
    {%- set zone = var('report_timezone', 'UTC') -%}
    {{ moment if zone == 'UTC' else adapter.dispatch('rezone', 'statusflow')(moment, 'UTC', zone) }}
{%- endmacro %}
{% macro to_utc(moment) -%}
    {%- set zone = var('report_timezone', 'UTC') -%}
    {{ moment if zone == 'UTC' else adapter.dispatch('rezone', 'statusflow')(moment, zone, 'UTC') }}
{%- endmacro %}
{% macro default__rezone(moment, old_zone, new_zone) -%}
    timezone('{{ new_zone }}', timezone('{{ old_zone }}', {{ moment }}))
{%- endmacro %}

{# A number in [0, 1) that depends on the text alone, and is the same on every engine. #}
{% macro unit_hash(text) -%}
    {{ return(adapter.dispatch('unit_hash', 'statusflow')(text)) }}
{%- endmacro %}
{% macro default__unit_hash(text) -%}
    (cast('0x' || substr(md5({{ text }}), 1, 8) as bigint) / {{ 2 ** 32 }})
{%- endmacro %}

{# One value of a JSON object, by a name that is itself a column. #}
{% macro json_value(text, name) -%}
    {{ return(adapter.dispatch('json_value', 'statusflow')(text, name)) }}
{%- endmacro %}
{% macro default__json_value(text, name) -%}
    map_extract(cast(cast({{ text }} as json) as map(varchar, varchar)), {{ name }})[1]
{%- endmacro %}

{% macro days_between(earlier, later) -%}
    {{ return(adapter.dispatch('days_between', 'statusflow')(earlier, later)) }}
{%- endmacro %}
{% macro default__days_between(earlier, later) -%}
    ({{ later }} - {{ earlier }})
{%- endmacro %}

{% macro url_part(text) -%}
    {{ return(adapter.dispatch('url_part', 'statusflow')(text)) }}
{%- endmacro %}
{% macro default__url_part(text) -%}
    url_encode({{ text }})
{%- endmacro %}
