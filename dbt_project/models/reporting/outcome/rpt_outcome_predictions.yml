models:
  - name: rpt_outcome_predictions
    description: One row per open object. Empty without a `success` status.
    config: {group: outcome}
    data_tests:
      - key:
          name: rpt_outcome_predictions_key
          arguments: {columns: [process, object_id]}
      - needs_a_move:
          name: stuck_objects_are_not_expected_to_succeed
          arguments: {chance: probability_high, unless: has_succeeded}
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
        description: >-
          That it reaches a success status. Unless it has already, this is at most its chance of
          moving again.
      - name: probability_low
        data_type: double
        description: Lower bound of its 90% interval.
      - name: probability_high
        data_type: double
        description: Upper bound of its 90% interval.
      - name: has_succeeded
        data_type: boolean
        description: It has reached one already.
