models:
  - name: rpt_edge_drift
    description: >-
      One row per measure and real edge that was taken in the latest period, comparing that period
      with all before it.
    config:
      group: flow
      meta:
        figures: {drifting: count_if(is_drift)}
    data_tests:
      - key:
          name: rpt_edge_drift_key
          arguments: {columns: [process, from_status, to_status, measure]}
    columns:
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: from_status
        data_type: varchar
        description: "{{ doc('from_status') }}"
      - name: to_status
        data_type: varchar
        description: "{{ doc('to_status') }}"
      - name: measure
        data_type: varchar
        description: >-
          `share` or `median_seconds`; both allow for open stays.
      - name: latest_start_at
        data_type: timestamp
        description: Where the latest period starts.
      - name: before_value
        data_type: double
        description: The measure before it.
      - name: latest_value
        data_type: double
        description: The measure within it.
      - name: before_count
        data_type: bigint
        description: The edge's transitions before it.
      - name: latest_count
        data_type: bigint
        description: The edge's transitions within it.
      - name: change_probability
        data_type: double
        description: That the two truly differ.
      - name: is_drift
        data_type: boolean
        description: The probability exceeds 0.9, and the change is large enough to matter.
