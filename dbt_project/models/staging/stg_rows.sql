-- One row per event of the source, whatever its shape, with the reason if it cannot be used.
-- depends_on: {{ ref('stg_intervals') }} {{ ref('stg_snapshots') }} {{ ref('stg_current') }}
-- depends_on: {{ ref('stg_source_rows') }}
{% if var('shape', 'events') == 'events' %}
    select {{ row_columns('source_rows') }} from {{ ref('stg_source_rows') }} as source_rows
{% else %}
    select * from {{ ref('stg_' ~ var('shape')) }}
{% endif %}
