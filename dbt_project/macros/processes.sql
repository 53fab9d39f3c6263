{# A select of the rows of `relation`, each under the latest process of its object. #}
{% macro under_latest_process(relation, passed_objects) -%}
    select
        unplaced.{{ statusflow.all_but(['process']) }},
        coalesce(passed.latest_process, unplaced.process) as process
    from {{ relation }} as unplaced
    left join {{ passed_objects }} as passed
        on unplaced.object_id = passed.object_id and unplaced.process = passed.process
{%- endmacro %}
