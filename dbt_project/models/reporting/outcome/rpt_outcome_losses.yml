models:
  - name: rpt_outcome_losses
    description: >-
      One row per held-out observation: an object of the latest period, as it looked at some time
      while open.
    data_tests:
      - key:
          name: rpt_outcome_losses_key
          arguments: {columns: [process, loss_rank]}
    columns: &columns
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

sources:
  - name: inferred
    schema: "{{ 'statusflow_' if target.type == 'spark' }}inferred"
    tables:
      - name: outcome_losses
        description: Each held-out observation.
        columns: *columns
