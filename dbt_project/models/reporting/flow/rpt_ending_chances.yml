models:
  - name: rpt_ending_chances
    description: One row per status, and ending or stall that its objects come to.
    data_tests:
      - key:
          name: rpt_ending_chances_key
          arguments: {columns: [process, status, ending_status, is_stall]}
      - adds_up_to_one:
          name: ending_chances_add_up
          arguments: {share: probability, per: [process, status]}
    columns: &columns
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: status
        data_type: varchar
        description: "{{ doc('status') }}"
      - name: ending_status
        data_type: varchar
        description: The ending or, for a stall, the working status.
      - name: probability
        data_type: double
        description: >-
          Of the objects that enter the status, the share that comes to rest here. Open ones count
          by their chances.
      - name: expected_steps
        data_type: double
        description: >-
          Their mean moves from first entering the status until they rest, wherever that is.
      - name: is_stall
        data_type: boolean
        description: They stop here for good without finishing.

sources:
  - name: inferred
    schema: "{{ 'statusflow_' if target.type == 'spark' }}inferred"
    tables:
      - name: ending_chances
        description: Where each status's objects come to rest.
        columns: *columns
