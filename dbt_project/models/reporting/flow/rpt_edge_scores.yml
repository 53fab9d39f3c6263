models:
  - name: rpt_edge_scores
    description: One row per observed edge and method, with its verdict.
    data_tests:
      - key:
          name: rpt_edge_scores_key
          arguments: {columns: [process, from_status, to_status, method]}
      - holds:
          name: scores_are_probabilities
          arguments:
            condition: probability between 0 and 1
    columns: &columns
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: from_status
        data_type: varchar
        description: "{{ doc('from_status') }}"
      - name: to_status
        data_type: varchar
        description: "{{ doc('to_status') }}"
      - name: method
        data_type: varchar
        description: >-
          `noise_aware`, the default verdict, or `total`, `outflow`, `inflow` or `visits`.
      - name: probability
        data_type: double
        description: >-
          That the edge is real (`noise_aware`) or that its rate exceeds the threshold; null where
          its count exceeds its base.
      - name: is_kept
        data_type: boolean
        description: The method's verdict on the edge.
      - name: result
        data_type: varchar
        description: >-
          `True-Pos`, `False-Pos`, `True-Neg` or `False-Neg` against the declared schema.

sources:
  - name: inferred
    schema: "{{ 'statusflow_' if target.type == 'spark' }}inferred"
    tables:
      - name: threshold_scores
        description: Verdicts of the four threshold rules.
        columns: *columns
      - name: noise_scores
        description: Verdicts of the noise-aware method.
        columns: *columns
