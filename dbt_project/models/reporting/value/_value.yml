groups:
  - {name: value, owner: {name: statusflow}}

sources:
  - name: inferred
    schema: "{{ 'statusflow_' if target.type == 'spark' }}inferred"
    tables:
      - name: cell_futures
        description: The future of each cell of customers.
        columns:
          - {name: process, data_type: varchar}
          - {name: cell_id, data_type: varchar}
          - {name: churn_probability, data_type: double}
          - {name: next_period_visits, data_type: double}
          - {name: discounted_visits, data_type: double}
