models:
  - name: rpt_volume_anomalies
    description: >-
      One row per status and finished period, and per status and whole day or week of such periods.
    config: {group: sequence}
    data_tests:
      - key:
          name: rpt_volume_anomalies_key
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
          `hour`, `day` or `week`: the shortest that the status's volume supports.
      - name: period_start_at
        data_type: timestamp
        description: The period's first moment, in UTC.
      - name: local_start_at
        data_type: timestamp
        description: The same in the reporting time zone.
      - name: is_whole_cycle
        data_type: boolean
        description: The row is a whole day of hours, or week of days.
      - name: entry_count
        data_type: bigint
        description: Stays that began in it.
      - name: expected_count
        data_type: double
        description: What earlier periods of the same slot suggested.
      - name: surprise
        data_type: double
        description: How unusual it was, in nats, judged before learning from it.
      - name: is_anomaly
        data_type: boolean
        description: It was unusual enough to flag.
