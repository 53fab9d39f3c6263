sources:
  - name: inferred
    schema: "{{ 'statusflow_' if target.type == 'spark' }}inferred"
    tables:
      - name: cell_outcomes
        description: Each cell's chance of success, and how far off that would be.
        columns:
          - {name: process, data_type: varchar}
          - {name: cell_id, data_type: varchar}
          - {name: probability, data_type: double}
          - {name: probability_low, data_type: double}
          - {name: probability_high, data_type: double}
          - {name: discount_factor, data_type: double}
          - {name: success_seconds, data_type: double}
