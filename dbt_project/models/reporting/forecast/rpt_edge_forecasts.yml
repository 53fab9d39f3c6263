models:
  - name: rpt_edge_forecasts
    description: One row per edge and horizon, without and with new arrivals.
    data_tests:
      - key:
          name: rpt_edge_forecasts_key
          arguments: {columns: [process, from_status, to_status, horizon_days, includes_arrivals]}
    columns: &columns
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: from_status
        data_type: varchar
        description: "{{ doc('from_status') }}"
      - name: to_status
        data_type: varchar
        description: "{{ doc('to_status') }}"
      - name: horizon_days
        data_type: double
        description: "{{ doc('horizon_days') }}"
      - name: includes_arrivals
        data_type: boolean
        description: "{{ doc('includes_arrivals') }}"
      - name: transition_count
        data_type: double
        description: Moves expected along the edge by the horizon.
      - name: transition_count_low
        data_type: double
        description: Lower bound of its 90% interval.
      - name: transition_count_high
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
      - name: edge_forecasts
        description: Moves along each edge by each horizon.
        columns: *columns
