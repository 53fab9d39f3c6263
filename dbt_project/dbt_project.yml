name: statusflow
config-version: 2
profile: statusflow
require-dbt-version: [">=1.11.0", "<2.0.0"]

flags:
  send_anonymous_usage_stats: false
  require_generic_test_arguments_property: true

# Vars carry only numbers and switches. Users' text reaches the models through raw tables, where
# neither Jinja nor SQL can mistake it for code. One parsed manifest serves every run, so no var may
# change a ref or a config, except `standalone`: statusflow always sets it, and a project that
# installs this one as a package does not, and gets the models that need no Python.

models:
  statusflow:
    +materialized: table
    +group: core
    +file_format: parquet  # On Spark.
    staging:
      +materialized: view
      stg_current: &recording
        +enabled: "{{ (var('standalone', false) and target.type != 'spark') | as_bool }}"
      stg_live_rows: *recording
      stg_holidays: &standalone
        +enabled: "{{ var('standalone', false) | as_bool }}"
      stg_system_actors: *standalone
    intermediate:
      int_objects: *standalone
      shapes:
        int_recorded_changes: *recording
      flow: {<<: *standalone, +group: flow}
      forecast: {<<: *standalone, +group: forecast}
      sequence: {<<: *standalone, +group: sequence}
      outcome: {<<: *standalone, +group: outcome}
      value: {<<: *standalone, +group: value}
      handoffs: {<<: *standalone, +group: handoffs}
      published: {<<: *standalone, +group: runs}
    marts:
      forecast: {+group: forecast}
      handoffs: {+group: handoffs}
      <<: &public
        +access: public
        # Spark has no plain varchar. The parity test holds its tables to DuckDB's instead.
        +contract: {enforced: "{{ (target.type != 'spark') | as_bool }}"}
        # statusflow's own runs write the descriptions when they publish.
        +persist_docs:
          relation: "{{ (not var('standalone', false)) | as_bool }}"
          columns: "{{ (not var('standalone', false)) | as_bool }}"
    reporting:
      <<: [*public, *standalone]
      flow: {+group: flow}
      forecast: {+group: forecast}
      sequence: {+group: sequence}
      outcome: {+group: outcome}
      value: {+group: value}
      handoffs: {+group: handoffs}
      published: {+group: runs}
      rpt_runs:
        +enabled: true

# Keys that hold by construction are tested in development, and not again in each user's run.
data_tests:
  statusflow:
    staging: &development
      +tags: development
    intermediate: *development

snapshots: {<<: *recording, +group: core, +meta: {is_stored: true}}
sources: *standalone
exposures: *standalone
unit_tests: *standalone
