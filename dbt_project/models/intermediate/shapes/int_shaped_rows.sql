-- One row per event of the source, whatever its shape, with the reason if it cannot be used.
{{ config(materialized='view') }}

{% set shape = var('shape', 'events') %}

-- One parsed manifest serves every shape, so it has to name the models of all of them.
-- depends_on: {{ ref('int_placed_rows') }}
-- depends_on: {{ ref('int_activity_rows') }}
-- depends_on: {{ ref('int_interval_rows') }}
-- depends_on: {{ ref('int_snapshot_rows') }}
-- depends_on: {{ ref('int_current_rows') if var('standalone', false) and target.type != 'spark' }}
{% if shape == 'events' %}
    select {{ row_columns('source_rows') }} from {{ ref('int_placed_rows') }} as source_rows
    {{ undated_deletes(ref('int_placed_rows')) }}
{% elif shape == 'activities' %}
    select * from {{ ref('int_activity_rows') }}
{% elif shape == 'milestones' %}
    -- No cell states an old status or a delete, so such a row is one that the table only implies.
    select {{ row_columns('source_rows', {
        'is_from_source': 'source_rows.from_status is null and not source_rows.is_deleted',
    }) }}
    from {{ ref('int_placed_rows') }} as source_rows
{% elif shape == 'intervals' %}
    select * from {{ ref('int_interval_rows') }}
{% elif shape == 'snapshots' %}
    select * from {{ ref('int_snapshot_rows') }}
{% else %}
    select * from {{ ref('int_current_rows') }}
{% endif %}
