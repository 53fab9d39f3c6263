groups:
  - {name: runs, owner: {name: statusflow}}

sources:
  - name: inferred
    schema: "{{ 'statusflow_' if target.type == 'spark' }}inferred"
    tables:
      - name: notes
        description: What the analyses have to tell a reader of their results.
        columns: &notes_columns
          - name: process
            data_type: varchar
            description: The process that the note is about; null if it is about all.
          - name: analysis
            data_type: varchar
            description: >-
              `source`, or the analysis that the note comes from.
          - name: topic
            data_type: varchar
            description: A short, stable name for the kind of note.
          - name: message
            data_type: varchar
            description: The note, in plain words.

models:
  - name: hist_forecast_record
    description: >-
      One row per status forecast ever made, with the count that came true once it is due.
    config:
      group: runs
      access: protected
      contract: {enforced: false}

  - name: hist_run_figures
    description: >-
      One row per process: this run's headline figures.
    config:
      group: runs
      access: protected
      contract: {enforced: false}

  - name: rpt_notes
    description: One row per thing that a reader of the results should know.
    config: {group: runs}
    data_tests:
      - key:
          name: rpt_notes_key
          arguments: {columns: ["coalesce(process, '')", analysis, message]}
    columns: *notes_columns

exposures:
  - name: report
    type: dashboard
    description: report.html, which every run writes.
    owner: {name: statusflow}
    depends_on:
      - ref('rpt_runs')
      - ref('rpt_flow_edges')
      - ref('rpt_statuses')
      - ref('rpt_periods')
      - ref('rpt_status_days')
      - ref('rpt_open_objects')
      - ref('rpt_backtests')
  - name: weekly_dashboard
    type: dashboard
    description: Arrivals, throughput, cycle time and forecasts in a BI tool.
    owner: {name: statusflow}
    depends_on:
      - ref('rpt_objects')
      - ref('rpt_periods')
      - ref('rpt_status_days')
      - ref('rpt_attainment')
      - ref('rpt_forecast_history')
  - name: chase_list
    type: application
    description: The overdue and stuck objects that owners work through.
    owner: {name: statusflow}
    depends_on:
      - ref('rpt_open_objects')
