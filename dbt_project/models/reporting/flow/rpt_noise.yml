models:
  - name: rpt_noise
    description: >-
      One row per process: its estimated recording errors. A kind of error that the log does not
      clearly show has the rate 0.
    config:
      meta:
        figures: {noise_share: avg(noise_share)}
    data_tests:
      - key:
          name: rpt_noise_key
          arguments: {columns: [process]}
    columns: &columns
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: substitution_rate
        data_type: double
        description: The chance that a row's status was drawn at random.
      - name: insertion_rate
        data_type: double
        description: Spurious rows per true row.
      - name: skip_rate
        data_type: double
        description: The chance that a row was lost.
      - name: noise_share
        data_type: double
        description: The share of transitions that errors made.

sources:
  - name: inferred
    schema: "{{ 'statusflow_' if target.type == 'spark' }}inferred"
    tables:
      - name: noise_rates
        description: The error rates of each process.
        columns: *columns
