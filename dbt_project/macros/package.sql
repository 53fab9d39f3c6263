{#
    A raw table. statusflow's loader fills them; installed as a package in another project, the
    events are that project's table, named by vars, the run is dbt's, and the tables of settings
    are empty. Only staging calls this. See docs/bi.md.
#}
{% macro raw_table(name) -%}
    {%- if var('standalone', false) -%}
        {{ return(source('raw', name)) }}
    {%- endif -%}
    {%- set text = dbt.type_string() -%}
    {%- if name == 'events' -%}
        {{ statusflow.package_events() }}
    {%- elif name == 'run' -%}
        (
            select
                '{{ invocation_id }}' as run_id,
                cast('{{ run_started_at.strftime("%Y-%m-%d %H:%M:%S.%f") }}' as timestamp) as started_at,
                'dbt' as source,
                '{{ var("shape", "events") }}' as shape,
                cast(0 as bigint) as filtered_count,
                cast({{ dbt.string_literal(var('as_of')) if var('as_of', none) else 'null' }} as timestamp)
                    as requested_as_of,
                cast(null as {{ text }}) as weight_name,
                cast(null as {{ text }}) as fingerprint
        )
    {%- else -%}
        (
            select
                {% for column in ['process', 'from_status', 'to_status', 'status', 'role', 'words', 'unit_words', 'kind', 'spelling', 'name', 'actor'] -%}
                    cast(null as {{ text }}) as {{ column }},
                {% endfor -%}
                cast(null as integer) as span_id,
                cast(null as double) as seconds,
                cast(null as bigint) as unit_seconds,
                false as is_working_time
            where false
        )
    {%- endif -%}
{%- endmacro %}

{# The other project's table, with the columns of raw.events. #}
{% macro package_events() -%}
    {%- set table = var('statusflow_table') -%}
    {%- set columns = {
        'process': var('statusflow_process', "'default'"),
        'object_id': var('statusflow_id', 'id'),
        'status': var('statusflow_status', 'status'),
        'from_status': var('statusflow_from', 'null'),
        'order_text': var('statusflow_order', 'null'),
        'actor': var('statusflow_actor', 'null'),
    } -%}
    {%- set values = {
        'event_at': 'cast(' ~ var('statusflow_time') ~ ' as timestamp)',
        'end_at': 'cast(' ~ var('statusflow_end', 'null') ~ ' as timestamp)',
        'weight': 'cast(' ~ var('statusflow_weight', 'null') ~ ' as double)',
    } -%}
    {%- set names = (columns.keys() | list + values.keys() | list) | join(', ') -%}
    (
        select
            {{ statusflow.all_but(['process']) }},
            coalesce(process, 'default') as process,
            row_id as row_number,
            'table' as source,
            cast(null as timestamp) as created_at,
            cast(null as {{ dbt.type_string() }}) as time_text,
            cast(null as {{ dbt.type_string() }}) as end_text,
            cast(null as {{ dbt.type_string() }}) as lifecycle,
            process is null as has_empty_process,
            false as is_deleted,
            false as has_extra_fields
        from (
            select
                *,
                dense_rank() over (order by {{ names }}) as row_hash,
                -- A table has no order of its own, so its rows are numbered in a scrambled one.
                row_number() over (order by md5(concat({{ names }})), {{ names }}) as row_id
            from (
                select
                    {% for name, column in columns.items() -%}
                        nullif(trim({{ statusflow.as_text(column) }}), '') as {{ name }},
                    {% endfor -%}
                    {% for name, value in values.items() -%}
                        {{ value }} as {{ name }}{{ ',' if not loop.last }}
                    {% endfor %}
                from {{ table if '.' in table else ref(table) }}
            )
        )
    )
{%- endmacro %}
