models:
  - name: rpt_outcome_coefficients
    description: One row per parameter of the pooled logit.
    data_tests:
      - key:
          name: rpt_outcome_coefficients_key
          arguments: {columns: [process, parameter, "coalesce(predictor, '')"]}
    columns: &columns
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: parameter
        data_type: varchar
        description: >-
          `alpha`, a predictor's `theta`, or the mean `mu` or spread `tau` of the thetas' departures
          from taking the stay model as it is.
      - name: predictor
        data_type: varchar
        description: The predictor that a theta belongs to.
      - name: value
        data_type: double
        description: The posterior mean; thetas are per standard deviation of the log odds.
      - name: value_low
        data_type: double
        description: Lower bound of its 90% interval.
      - name: value_high
        data_type: double
        description: Upper bound of its 90% interval.

sources:
  - name: inferred
    schema: "{{ 'statusflow_' if target.type == 'spark' }}inferred"
    tables:
      - name: outcome_coefficients
        description: The parameters of the pool.
        columns: *columns
