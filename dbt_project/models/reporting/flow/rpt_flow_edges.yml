models:
  - name: rpt_flow_edges
    description: One row per observed edge, with how probable it is that the edge is real.
    config:
      meta:
        bars: transition_count
        figures: {real_edges: count_if(is_real)}
    data_tests:
      - key:
          name: rpt_flow_edges_key
          arguments: {columns: [process, from_status, to_status]}
      - holds:
          name: shares_lie_in_their_intervals
          arguments:
            condition: share between share_low and share_high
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
      - name: transition_count
        data_type: bigint
        description: "{{ doc('transition_count') }}"
      - name: real_probability
        data_type: double
        description: That the edge is part of the true flow, and not made by recording errors.
      - name: is_real
        data_type: boolean
        description: >-
          The probability exceeds one half, or a well-used status would be cut off without the edge.
      - name: expected_noise_count
        data_type: double
        description: Transitions that recording errors alone would put on the edge.
      - name: share
        data_type: double
        description: >-
          Of the real moves out of from_status, noise taken away; 0 for an edge that is not real.
      - name: share_low
        data_type: double
        description: Lower bound of the share's 90% interval.
      - name: share_high
        data_type: double
        description: Upper bound of the share's 90% interval.

sources:
  - name: inferred
    schema: "{{ 'statusflow_' if target.type == 'spark' }}inferred"
    tables:
      - name: flow_edges
        description: The noise-aware verdict and share of each edge.
        columns: *columns
