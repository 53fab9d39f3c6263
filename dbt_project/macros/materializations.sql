{#
    The work database has no readers and no grants, so a model needs one statement, not the dozen
    with which dbt swaps it in. Projects that install this one as a package keep dbt's own.
#}
{% materialization table, adapter='duckdb' %}
    {{ return(statusflow.create_or_replace('table')) }}
{% endmaterialization %}

{% materialization view, adapter='duckdb' %}
    {{ return(statusflow.create_or_replace('view')) }}
{% endmaterialization %}

{% macro create_or_replace(kind) %}
    {% set existing = load_cached_relation(this) %}
    {% if existing is not none and existing.type != kind %}
        {% do adapter.drop_relation(existing) %}
    {% endif %}
    {% if config.get('contract').enforced %}
        {% do get_assert_columns_equivalent(sql) %}
    {% endif %}
    {# A published view must not name its database, which readers know by the file's name. #}
    {% set is_published_view = kind == 'view' and this.database == 'results' %}
    {% call statement('main', auto_begin=false) %}
        create or replace {{ kind }} {{ this }} as
        {{ sql | replace('"results"."main".', '') if is_published_view else sql }}
    {% endcall %}
    {{ return({'relations': [this.incorporate(type=kind)]}) }}
{% endmacro %}
