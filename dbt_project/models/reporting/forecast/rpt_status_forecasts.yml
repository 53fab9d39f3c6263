models:
  - name: rpt_status_forecasts
    description: >-
      One row per status and horizon, without and with new arrivals. Endings include the objects
      that are in them already.
    data_tests:
      - key:
          name: rpt_status_forecasts_key
          arguments: {columns: [process, status, horizon_days, includes_arrivals]}
      - holds:
          name: status_counts_lie_in_their_intervals
          arguments:
            condition: object_count between object_count_low and object_count_high
    columns: &columns
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: status
        data_type: varchar
        description: "{{ doc('status') }}"
      - name: horizon_days
        data_type: double
        description: "{{ doc('horizon_days') }}"
      - name: includes_arrivals
        data_type: boolean
        description: "{{ doc('includes_arrivals') }}"
      - name: object_count
        data_type: double
        description: Objects expected in the status at the horizon.
      - name: object_count_low
        data_type: double
        description: Lower bound of its 90% interval.
      - name: object_count_high
        data_type: double
        description: Upper bound of its 90% interval.
      - name: weight
        data_type: double
        description: The same in weight; null without weights.
      - name: weight_low
        data_type: double
        description: Lower bound of its 90% interval.
      - name: weight_high
        data_type: double
        description: Upper bound of its 90% interval.
      - name: is_beyond_history
        data_type: boolean
        description: "{{ doc('is_beyond_history') }}"

sources:
  - name: inferred
    schema: "{{ 'statusflow_' if target.type == 'spark' }}inferred"
    tables:
      - name: status_forecasts
        description: Objects in each status at each horizon.
        columns: *columns
