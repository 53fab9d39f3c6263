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
#
# statusflow builds a model that has `meta.only_if` only when the vars have those values. Whatever
# reads such a model does so under the same condition, and names it to the parser with `may_read`.

models:
  statusflow:
    +materialized: table
    +file_format: parquet  # On Spark.
    # A package gets only the models that are switched on below, so an analysis needs no line here.
    <<: &standalone
      +enabled: "{{ var('standalone', false) | as_bool }}"
    staging:
      # They only name raw tables, and a view of each would lengthen every run.
      +materialized: ephemeral
      stg_events: &also_in_package
        +enabled: true
      stg_run: *also_in_package
      stg_named_statuses: *also_in_package
      stg_schema_edges: *also_in_package
      stg_status_mapping: *also_in_package
      stg_system_actors: *also_in_package
    intermediate:
      shapes:
        <<: *also_in_package
        # The current shape needs history.duckdb, and SQL that only DuckDB reads.
        int_live_rows: &recording
          +enabled: "{{ (var('standalone', false) and target.type != 'spark') | as_bool }}"
          +meta: {only_if: {shape: current}}
        int_recorded_changes: *recording
        int_current_rows: *recording
        int_activity_rows: &activities
          +meta: {only_if: {shape: activities}}
        int_interval_rows:
          +meta: {only_if: {shape: intervals}}
        int_snapshot_rows:
          +meta: {only_if: {shape: snapshots}}
        milestones:
          +meta: {only_if: {shape: milestones}}
        processes:
          int_process_rows: &processes
            +meta: {only_if: {has_process: true}}
          int_passed_objects: *processes
      events: *also_in_package
      statuses: *also_in_package
      ties:
        <<: *also_in_package
        int_ties_by_chain:
          +meta: {only_if: {has_from: true}}
      stays:
        <<: *also_in_package
        int_stay_work: *activities
      paths: *also_in_package
      calendar: *also_in_package
      forecast:
        # Only the explorer reads these, and it does not read Spark's tables.
        int_model_stays: &for_explorer
          +enabled: "{{ (var('standalone', false) and target.type != 'spark') | as_bool }}"
        int_model_cells: *for_explorer
        int_model_roles: *for_explorer
        int_model_slippages: *for_explorer
        int_object_cells: *for_explorer
      scenarios:
        int_planning_time: *for_explorer
    marts:
      <<: &public
        +access: public
        # Spark has no plain varchar. The parity test holds its tables to DuckDB's instead.
        +contract: {enforced: "{{ (target.type != 'spark') | as_bool }}"}
        # statusflow's own runs write the descriptions when they publish.
        +persist_docs:
          relation: "{{ (not var('standalone', false)) | as_bool }}"
          columns: "{{ (not var('standalone', false)) | as_bool }}"
      core: *also_in_package
      forecast:
        fct_period_transitions: *also_in_package
    reporting:
      <<: *public
      runs:
        rpt_runs: *also_in_package

# Keys that hold by construction are tested in development, and not again in each user's run.
data_tests:
  statusflow:
    staging: &development
      +tags: development
    intermediate: *development

snapshots: *recording
sources: *standalone
exposures: *standalone
unit_tests: *standalone
