-- One row per event of the source, whatever its shape, with the reason if it cannot be used.
-- depends_on: {{ ref('stg_source_rows') }} {{ ref('stg_intervals') }} {{ ref('stg_snapshots') }}
-- depends_on: {{ ref('stg_current') if var('standalone', false) and target.type != 'spark' }}
{% if var('shape', 'events') == 'events' %}
    select {{ row_columns('source_rows') }} from {{ ref('stg_source_rows') }} as source_rows
{% else %}
    select * from {{ ref('stg_' ~ var('shape')) }}
{% endif %}
