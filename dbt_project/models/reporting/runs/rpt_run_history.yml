models:
  - name: rpt_run_history
    description: One row per process and as_of that this source was ever run for.
    config: {group: runs}
    data_tests:
      - key:
          name: rpt_run_history_key
          arguments: {columns: [process, as_of]}
    columns:
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: as_of
        data_type: timestamp
        description: The moment that the run described.
      - name: object_count
        data_type: bigint
        description: Its objects.
      - name: open_count
        data_type: bigint
        description: Those that were open.
      - name: overdue_count
        data_type: bigint
        description: Those that were overdue, stuck or not; null if no run had the forecast.
      - name: stuck_count
        data_type: bigint
        description: Those that were stuck.
      - name: rejected_share
        data_type: double
        description: The share of the source's rows that was rejected.
      - name: noise_share
        data_type: double
        description: As in rpt_noise.
      - name: cycle_p50_seconds
        data_type: double
        description: >-
          The median cycle time of the finished objects alone; rpt_spans allows for open ones.
