-- One row per time that a source row gives: its own, its object's creation, or its end.
{{ config(materialized='ephemeral') }}

{% for kind in ['event', 'created', 'end'] %}
    select
        row_id,
        process,
        object_id,
        status,
        '{{ kind }}' as kind,
        {{ kind }}_at as time_at,
        cast({{ kind }}_at as date) as time_date
    from {{ ref('int_checked_rows') }}
    where object_id is not null and {{ kind }}_at >= {{ earliest_time() }}
    {% if not loop.last %}union all{% endif %}
{% endfor %}
