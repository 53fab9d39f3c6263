{#
    The columns that every shape ends in. A shape names those that it computes; the rest pass through.
    `is_event` is false on a row that only says how an activity went on, such as its complete.
#}
{% macro row_columns(relation, computed={}) -%}
    {%- set defaults = {'is_from_source': 'true', 'is_start_known': 'true', 'is_event': 'true'} -%}
    {%- set columns = [
        'row_id', 'source', 'row_number', 'row_hash', 'process', 'object_id', 'status', 'from_status',
        'event_at', 'time_text', 'created_at', 'order_text', 'weight', 'actor', 'is_deleted',
        'is_from_source', 'is_start_known', 'is_event', 'rejection_reason'
    ] + statusflow.carried_columns() -%}
    {%- for column in columns %}
        {{ computed.get(column) or defaults.get(column) or relation ~ '.' ~ column }} as {{ column }}
        {{- ',' if not loop.last }}
    {%- endfor %}
{%- endmacro %}

{#
    What is added to a row's id to give that of the delete that it implies. The loader keeps
    ROWS_PER_FILE ids for each file (dagster_pipeline/sources/limits.py). Half of that is beyond
    the file's last row and short of the next file's first.
#}
{% macro implied_row_offset() -%}
    {%- set rows_per_file = 2 ** 40 -%}
    {{ rows_per_file // 2 }}
{%- endmacro %}

{# What a shape computes for a delete that no row records. '~' sorts it last in its moment. #}
{% macro implied_delete(relation, moment) -%}
    {{ return({
        'row_id': relation ~ '.row_id + ' ~ statusflow.implied_row_offset(),
        'row_hash': '-' ~ relation ~ '.row_hash',
        'event_at': moment,
        'order_text': "'~'",
        'is_deleted': 'true',
        'is_from_source': 'false',
    }) }}
{%- endmacro %}

{# Whether the source has this shape, in SQL. A package builds every shape's model, and this leaves
   all but the source's own empty. #}
{% macro is_shape(shape) -%}
    {{ var('shape', 'events') == shape }}
{%- endmacro %}

{# One parsed manifest serves every source, so it must know of the models that only some need. #}
{% macro may_read(models) -%}
    {%- for model in models if not execute -%}
        {%- do ref(model) -%}
    {%- endfor -%}
{%- endmacro %}
