models:
  - name: rpt_outcome_predictions
    description: One row per open object. Empty without a `success` status.
    data_tests:
      - key:
          name: rpt_outcome_predictions_key
          arguments: {columns: [process, object_id]}
      - holds:
          name: chances_lie_in_their_intervals
          arguments:
            condition: probability between probability_low and probability_high
    columns:
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: object_id
        data_type: varchar
        description: "{{ doc('object_id') }}"
      - name: probability
        data_type: double
        description: That it reaches a success status.
      - name: probability_low
        data_type: double
        description: Lower bound of its 90% interval.
      - name: probability_high
        data_type: double
        description: Upper bound of its 90% interval.
      - name: has_succeeded
        data_type: boolean
        description: It has reached one already.
