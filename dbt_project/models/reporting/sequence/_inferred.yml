sources:
  - name: inferred
    schema: "{{ 'statusflow_' if target.type == 'spark' }}inferred"
    tables:
      - name: step_surprises
        description: How unlikely each step is after each history.
        columns:
          - {name: process, data_type: varchar}
          - {name: back_1, data_type: varchar}
          - {name: back_2, data_type: varchar}
          - {name: back_3, data_type: varchar}
          - {name: next_status, data_type: varchar}
          - {name: log_probability, data_type: double}
          - {name: tail, data_type: double}
      - name: path_phases
        description: Each distinct path's last phase.
        columns:
          - {name: process, data_type: varchar}
          - {name: path_code, data_type: varchar}
          - {name: phase, data_type: bigint}
          - {name: probability, data_type: double}
      - name: volume_scores
        description: How unusual the entries of each period were.
        columns:
          - {name: process, data_type: varchar}
          - {name: status, data_type: varchar}
          - {name: grain, data_type: varchar}
          - {name: local_start_at, data_type: timestamp}
          - {name: is_whole_cycle, data_type: boolean}
          - {name: entry_count, data_type: bigint}
          - {name: expected_count, data_type: double}
          - {name: surprise, data_type: double}
          - {name: is_anomaly, data_type: boolean}
