models:
  - name: rpt_edge_posteriors
    description: >-
      The posterior of each edge's rate on a grid, for the busiest edges of each process.
    data_tests:
      - key:
          name: rpt_edge_posteriors_key
          config: {tags: development}
          arguments: {columns: [process, from_status, to_status, method, p]}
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
        description: As in rpt_edge_scores.
      - name: p
        data_type: double
        description: A value of the rate, in the middle of its grid cell.
      - name: posterior
        data_type: double
        description: The cell's probability; sums to 1 over an edge and method.
      - name: density
        data_type: double
        description: The posterior divided by the cell's width.

sources:
  - name: inferred
    schema: "{{ 'statusflow_' if target.type == 'spark' }}inferred"
    tables:
      - name: threshold_posteriors
        description: Grid posteriors of the four threshold rules.
        columns: *columns
      - name: noise_posteriors
        description: Grid posteriors of the noise-aware method.
        columns: *columns
