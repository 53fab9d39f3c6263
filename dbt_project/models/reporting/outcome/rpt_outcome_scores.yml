models:
  - name: rpt_outcome_scores
    description: One row per model, scored on the latest period.
    data_tests:
      - key:
          name: rpt_outcome_scores_key
          arguments: {columns: [process, model, "coalesce(predictor, '')"]}
    columns: &columns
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

sources:
  - name: inferred
    schema: "{{ 'statusflow_' if target.type == 'spark' }}inferred"
    tables:
      - name: outcome_scores
        description: Held-out losses.
        columns: *columns
