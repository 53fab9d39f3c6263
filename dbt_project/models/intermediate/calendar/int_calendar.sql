-- One row per process and day, for each grain that the day belongs to.
{{ config(materialized='view') }}

{% for grain in ['day', 'week', 'month'] %}
    select
        process,
        day_date,
        first_date,
        last_date,
        '{{ grain }}' as grain,
        cast(date_trunc('{{ grain }}', day_date) as date) as period_start_date
    from {{ ref('int_days') }}
    {% if not loop.last %}union all{% endif %}
{% endfor %}
