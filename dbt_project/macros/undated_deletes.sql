{#
    To follow a select of events from `relation`: a delete right after the last row of each object
    that the export marks as deleted without saying when. The loader finds those rows
    (dagster_pipeline/sources/settling/deletes.py).
#}
{% macro undated_deletes(relation) -%}
    {%- if var('has_undated_deletes', false) -%}
        union all
        select {{ statusflow.row_columns('removed', statusflow.implied_delete('removed', 'removed.event_at')) }}
        from {{ relation }} as removed
        where removed.is_removed and removed.rejection_reason is null
    {%- endif -%}
{%- endmacro %}
