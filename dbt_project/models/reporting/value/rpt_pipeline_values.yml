models:
  - name: rpt_pipeline_values
    description: >-
      One row per status and expected month, of the objects that have yet to succeed. The bounds are
      sums of the objects' bounds.
    config: {group: value}
    data_tests:
      - key:
          name: rpt_pipeline_values_key
          arguments: {columns: [process, status, "coalesce(expected_month, cast('9999-01-01' as date))"]}
    columns:
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: status
        data_type: varchar
        description: "{{ doc('status') }}"
      - name: expected_month
        data_type: date
        description: As in rpt_object_values.
      - name: object_count
        data_type: bigint
        description: The objects.
      - name: weight
        data_type: double
        description: Their weight.
      - name: expected_value
        data_type: double
        description: Weight times the chance of success, discounted to as_of.
      - name: expected_value_low
        data_type: double
        description: Lower bound of its 90% interval.
      - name: expected_value_high
        data_type: double
        description: Upper bound of its 90% interval.
