models:
  - name: rpt_object_values
    description: One row per open object with a weight. Empty without a `success` status.
    config: {group: value}
    data_tests:
      - key:
          name: rpt_object_values_key
          arguments: {columns: [process, object_id]}
    columns:
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: object_id
        data_type: varchar
        description: "{{ doc('object_id') }}"
      - name: status
        data_type: varchar
        description: "{{ doc('status') }}"
      - name: weight
        data_type: double
        description: "{{ doc('weight') }}"
      - name: probability
        data_type: double
        description: As in rpt_outcome_predictions.
      - name: discount_factor
        data_type: double
        description: For the time until it succeeds, if it does.
      - name: expected_value
        data_type: double
        description: Weight times the chance of success, discounted to as_of.
      - name: expected_value_low
        data_type: double
        description: Lower bound of its 90% interval.
      - name: expected_value_high
        data_type: double
        description: Upper bound of its 90% interval.
      - name: expected_month
        data_type: date
        description: >-
          The month of its median date of success, if it succeeds; null if the history cannot tell.
      - name: has_succeeded
        data_type: boolean
        description: It has succeeded already, and so is no longer pipeline.
