models:
  - name: rpt_total_forecasts
    description: One row per total and coming day, without and with new arrivals.
    data_tests:
      - key:
          name: rpt_total_forecasts_key
          arguments: {columns: [process, measure, horizon_days, includes_arrivals]}
    columns: &columns
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: measure
        data_type: varchar
        description: >-
          `backlog` at the horizon, stuck objects included; `arrived` by then; or `finished` by
          then, which counts each open or new object once, at its first ending.
      - name: horizon_days
        data_type: double
        description: "{{ doc('horizon_days') }}"
      - name: includes_arrivals
        data_type: boolean
        description: "{{ doc('includes_arrivals') }}"
      - name: object_count
        data_type: double
        description: The objects expected.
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
      - name: total_forecasts
        description: Backlog, finishes and arrivals of the whole process.
        columns: *columns
