groups:
  - {name: outcome, owner: {name: statusflow}}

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

      - name: outcome_coefficients
        description: The parameters of the pool.
        columns: &outcome_coefficients_columns
          - name: process
            data_type: varchar
            description: "{{ doc('process') }}"
          - name: parameter
            data_type: varchar
            description: >-
              `alpha`, a predictor's `theta`, or the mean `mu` or spread `tau` of the thetas'
              departures from taking the stay model as it is.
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

      - name: outcome_losses
        description: Each held-out observation.
        columns: &outcome_losses_columns
          - name: process
            data_type: varchar
            description: "{{ doc('process') }}"
          - name: object_id
            data_type: varchar
            description: "{{ doc('object_id') }}"
          - name: observed_at
            data_type: timestamp
            description: When it was looked at.
          - name: status
            data_type: varchar
            description: Its status then.
          - name: weight
            data_type: double
            description: Its weight then.
          - name: is_success
            data_type: boolean
            description: Whether it went on to succeed.
          - name: probability
            data_type: double
            description: What the pool would have said.
          - name: loss
            data_type: double
            description: Minus the log probability of what happened.
          - name: loss_low
            data_type: double
            description: Lower bound of its 90% interval.
          - name: loss_high
            data_type: double
            description: Upper bound of its 90% interval.
          - name: loss_rank
            data_type: bigint
            description: 1 for the worst prediction.
          - name: rank_in_outcome
            data_type: bigint
            description: The same among observations with this outcome.
          - name: is_worst
            data_type: boolean
            description: It is among the worst 1%.

      - name: outcome_scores
        description: Held-out losses.
        columns: &outcome_scores_columns
          - name: process
            data_type: varchar
            description: "{{ doc('process') }}"
          - name: model
            data_type: varchar
            description: >-
              `pool`, `base_rate`, or a `single` predictor.
          - name: predictor
            data_type: varchar
            description: That predictor.
          - name: log_loss
            data_type: double
            description: Held-out nats per observation; lower is better.
          - name: observation_count
            data_type: bigint
            description: The observations scored.

      - name: outcome_taus
        description: Held-out loss against tau.
        columns: &outcome_taus_columns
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

models:
  - name: rpt_outcome_coefficients
    description: One row per parameter of the pooled logit.
    config: {group: outcome}
    data_tests:
      - key:
          name: rpt_outcome_coefficients_key
          arguments: {columns: [process, parameter, "coalesce(predictor, '')"]}
    columns: *outcome_coefficients_columns

  - name: rpt_outcome_losses
    description: >-
      One row per held-out observation: an object of the latest period, as it looked at some time
      while open.
    config: {group: outcome}
    data_tests:
      - key:
          name: rpt_outcome_losses_key
          arguments: {columns: [process, loss_rank]}
    columns: *outcome_losses_columns

  - name: rpt_outcome_scores
    description: One row per model, scored on the latest period.
    config: {group: outcome}
    data_tests:
      - key:
          name: rpt_outcome_scores_key
          arguments: {columns: [process, model, "coalesce(predictor, '')"]}
    columns: *outcome_scores_columns

  - name: rpt_outcome_taus
    description: >-
      One row per fixed tau that the pool was refitted at. A small tau pools the predictors fully.
    config: {group: outcome}
    data_tests:
      - key:
          name: rpt_outcome_taus_key
          arguments: {columns: [process, tau]}
    columns: *outcome_taus_columns
