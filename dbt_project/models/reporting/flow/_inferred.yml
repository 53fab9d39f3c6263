sources:
  - name: inferred
    schema: "{{ 'statusflow_' if target.type == 'spark' }}inferred"
    tables:
      - name: status_roles
        description: Which statuses start and end each process.
        columns:
          - {name: process, data_type: varchar}
          - {name: status, data_type: varchar}
          - {name: status_number, data_type: bigint}
          - {name: is_initial, data_type: boolean}
          - {name: is_terminal, data_type: boolean}
          - {name: is_late_ending, data_type: boolean}
          - {name: ending_status, data_type: varchar}
          - {name: start_share, data_type: double}
      - name: path_suspects
        description: The likely errors on each distinct path.
        columns:
          - {name: process, data_type: varchar}
          - {name: path_code, data_type: varchar}
          - {name: step, data_type: bigint}
          - {name: status, data_type: varchar}
          - {name: suggested_status, data_type: varchar}
          - {name: error_probability, data_type: double}
      - name: edge_drift
        description: Each edge before and in the latest period.
        columns:
          - {name: process, data_type: varchar}
          - {name: from_status, data_type: varchar}
          - {name: to_status, data_type: varchar}
          - {name: measure, data_type: varchar}
          - {name: before_value, data_type: double}
          - {name: latest_value, data_type: double}
          - {name: before_count, data_type: bigint}
          - {name: latest_count, data_type: bigint}
          - {name: change_probability, data_type: double}
          - {name: is_drift, data_type: boolean}
      - name: status_models
        description: Each status's default limit, and what its model uses.
        columns:
          - {name: process, data_type: varchar}
          - {name: status, data_type: varchar}
          - {name: default_limit_seconds, data_type: double}
          - {name: never_moves_share, data_type: double}
          - {name: predictors_used, data_type: varchar}
      - name: cell_fates
        description: The chance that each cell of open objects never moves again.
        columns:
          - {name: process, data_type: varchar}
          - {name: cell_id, data_type: varchar}
          - {name: stuck_probability, data_type: double}
      - name: open_endings
        description: How many of the open objects are expected to end, or to stall, in each status.
        columns:
          - {name: process, data_type: varchar}
          - {name: ending_status, data_type: varchar}
          - {name: is_stall, data_type: boolean}
          - {name: object_count, data_type: double}
      - name: cycle_times
        description: The Kaplan-Meier quantiles of the time from start to finish.
        columns:
          - {name: process, data_type: varchar}
          - {name: moved_count, data_type: bigint}
          - {name: open_count, data_type: bigint}
          - {name: p50_seconds, data_type: double}
          - {name: p85_seconds, data_type: double}
          - {name: p95_seconds, data_type: double}
