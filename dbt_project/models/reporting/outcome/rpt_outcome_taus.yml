models:
  - name: rpt_outcome_taus
    description: >-
      One row per fixed tau that the pool was refitted at. A small tau pools the predictors fully.
    data_tests:
      - key:
          name: rpt_outcome_taus_key
          arguments: {columns: [process, tau]}
    columns: &columns
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: tau
        data_type: double
        description: The spread of the thetas.
      - name: posterior
        data_type: double
        description: Its posterior probability.
      - name: log_loss
        data_type: double
        description: The held-out loss at this tau.
      - name: worst_log_loss
        data_type: double
        description: The same for the worst 1%.

sources:
  - name: inferred
    schema: "{{ 'statusflow_' if target.type == 'spark' }}inferred"
    tables:
      - name: outcome_taus
        description: Held-out loss against tau.
        columns: *columns
