models:
  - name: rpt_sequence_orders
    description: One row per order of Markov model, scored on the last fifth of objects.
    data_tests:
      - key:
          name: rpt_sequence_orders_key
          arguments: {columns: [process, markov_order]}
    columns: &columns
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: markov_order
        data_type: bigint
        description: How many statuses back the model looks.
      - name: held_out_log_loss
        data_type: double
        description: Nats per transition; lower is better. Null if there are too few objects.
      - name: held_out_accuracy
        data_type: double
        description: How often its likeliest next status was right.
      - name: is_selected
        data_type: boolean
        description: No higher order is clearly better.
      - name: context
        data_type: varchar
        description: The predictor that the selected model is conditioned on, if one helps.
      - name: half_life_share
        data_type: double
        description: If decay helps, the share of the history after which a step counts for half.

sources:
  - name: inferred
    schema: "{{ 'statusflow_' if target.type == 'spark' }}inferred"
    tables:
      - name: sequence_orders
        description: Held-out scores of each order.
        columns: *columns
