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
      - name: holidays
        description: The days on which working time stands still.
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
