groups:
  - {name: core, owner: {name: statusflow}}

sources:
  - name: raw
    schema: "{{ 'statusflow_' if target.type == 'spark' }}raw"
    tables:
      - name: events
        description: One row per row of the source, under fixed column names, with times in UTC.
      - name: run
        description: One row with the run's id, its clock and the settings that hold users' text.
      - name: schema_edges
        description: The declared from-to pairs, as the user spelled them.
      - name: source_notes
        description: What the loader chose or noticed.
      - name: named_statuses
        description: The statuses that settings name, each with its role.
      - name: spans
        description: The spans and their targets, from the settings.
      - name: status_mapping
        description: Lookups, renames and ignored statuses, from the settings.
      - name: recorded_statuses
        description: The recorded history of a live table, as it stood before this run.
      - name: past_runs
        description: The figures of earlier runs, from history.duckdb.
      - name: past_forecasts
        description: The forecasts of earlier runs, from history.duckdb.
      - name: system_actors
        description: The accounts that hand-offs leave out.

models:
  - name: stg_events
    description: One row per row of the source. Its columns depend on the settings.
    config: {group: core}
  - name: stg_run
    description: >-
      One row: the run's id, its clock and the settings that hold users' text.
    config: {group: core}
  - name: stg_schema_edges
    description: One row per declared edge, as the user spelled it. A null process stands for all.
    config: {group: core}
  - name: stg_named_statuses
    description: >-
      One row per status that a setting names and role that it is given, as the user spelled it.
    config: {group: core}
  - name: stg_status_mapping
    description: One row per lookup, rename or ignored status. A null process stands for all.
    config: {group: core}
  - name: stg_source_notes
    description: One row per thing that the loader chose or noticed.
    config: {group: core}
  - name: stg_spans
    description: One row per span, and one more per target of a span.
    config: {group: core}
  - name: stg_system_actors
    description: One row per account that hand-offs leave out, as the user spelled it.
    config: {group: core}
  - name: stg_recorded_statuses
    description: One row per change that earlier runs recorded of a live table.
    config: {group: core}
  - name: stg_past_runs
    description: One row per earlier run and process, of any source.
    config: {group: core}
  - name: stg_past_forecasts
    description: One row per status forecast that earlier runs made, of any source.
    config: {group: core}
