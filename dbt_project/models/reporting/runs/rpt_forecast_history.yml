models:
  - name: rpt_forecast_history
    description: >-
      One row per status forecast made from this source, new arrivals included, with what came true.
    config: {group: runs}
    data_tests:
      - key:
          name: rpt_forecast_history_key
          arguments: {columns: [process, as_of, status, horizon_days]}
    columns:
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: as_of
        data_type: timestamp
        description: When the forecast was made.
      - name: status
        data_type: varchar
        description: "{{ doc('status') }}"
      - name: horizon_days
        data_type: double
        description: "{{ doc('horizon_days') }}"
      - name: object_count
        data_type: double
        description: Objects expected in the status at the horizon.
      - name: object_count_low
        data_type: double
        description: Lower bound of its 90% interval.
      - name: object_count_high
        data_type: double
        description: Upper bound of its 90% interval.
      - name: current_count
        data_type: bigint
        description: Objects in the status at as_of, which is the no-change forecast.
      - name: actual_count
        data_type: bigint
        description: Objects in it at the horizon; null until the source reaches that far.
      - name: is_covered
        data_type: boolean
        description: The interval held.
