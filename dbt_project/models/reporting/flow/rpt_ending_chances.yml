models:
  - name: rpt_ending_chances
    description: One row per status and ending that real edges lead to from it.
    data_tests:
      - key:
          name: rpt_ending_chances_key
          arguments: {columns: [process, status, ending_status]}
    columns: &columns
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: status
        data_type: varchar
        description: "{{ doc('status') }}"
      - name: ending_status
        data_type: varchar
        description: The ending.
      - name: probability
        data_type: double
        description: That an object in the status, if it keeps moving, reaches this ending first.
      - name: expected_steps
        data_type: double
        description: Its expected moves until any ending.

sources:
  - name: inferred
    schema: "{{ 'statusflow_' if target.type == 'spark' }}inferred"
    tables:
      - name: ending_chances
        description: Absorption of the true flow.
        columns: *columns
