models:
  - name: rpt_attainment
    description: >-
      One row per status with a declared limit, and period: how many stays kept to the limit. Each
      counts when it ends in time or passes the limit.
    config: {group: forecast}
    data_tests:
      - key:
          name: rpt_attainment_key
          arguments: {columns: [process, status, grain, period_start_at]}
    columns:
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: status
        data_type: varchar
        description: "{{ doc('status') }}"
      - name: grain
        data_type: varchar
        description: >-
          `day`, `week` or `month`.
      - name: period_start_at
        data_type: timestamp
        description: The period's first moment, in UTC.
      - name: met_count
        data_type: bigint
        description: Stays that ended within the limit.
      - name: missed_count
        data_type: bigint
        description: Stays that passed it.
      - name: attainment
        data_type: double
        description: The share that met it.
