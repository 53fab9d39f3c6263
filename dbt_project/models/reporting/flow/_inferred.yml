sources:
  - name: inferred
    schema: "{{ 'statusflow_' if target.type == 'spark' }}inferred"
    tables:
      - name: status_roles
        description: Which statuses start and end each process.
        columns:
          - {name: process, data_type: varchar}
          - {name: status, data_type: varchar}
          - {name: is_initial, data_type: boolean}
          - {name: is_terminal, data_type: boolean}
          - {name: is_resting_place, data_type: boolean}
          - {name: start_share, data_type: double}
          - {name: ending_share, data_type: double}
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
