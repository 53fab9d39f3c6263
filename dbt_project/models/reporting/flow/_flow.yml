groups:
  - {name: flow, owner: {name: statusflow}}

sources:
  - name: inferred
    schema: "{{ 'statusflow_' if target.type == 'spark' }}inferred"
    tables:
      - name: status_roles
        description: Which statuses start and end each process.
        columns:
          - {name: process, data_type: varchar}
          - {name: status, data_type: varchar}
          - {name: status_number, data_type: bigint}
          - {name: is_initial, data_type: boolean}
          - {name: is_terminal, data_type: boolean}
          - {name: is_late_ending, data_type: boolean}
          - {name: ending_status, data_type: varchar}
          - {name: start_share, data_type: double}

      - name: path_suspects
        description: The likely errors on each distinct path.
        columns:
          - {name: process, data_type: varchar}
          - {name: path_code, data_type: varchar}
          - {name: step, data_type: bigint}
          - {name: status, data_type: varchar}
          - {name: suggested_status, data_type: varchar}
          - {name: error_probability, data_type: double}

      - name: edge_drift
        description: Each edge before and in the latest period.
        columns:
          - {name: process, data_type: varchar}
          - {name: from_status, data_type: varchar}
          - {name: to_status, data_type: varchar}
          - {name: measure, data_type: varchar}
          - {name: before_value, data_type: double}
          - {name: latest_value, data_type: double}
          - {name: before_count, data_type: bigint}
          - {name: latest_count, data_type: bigint}
          - {name: change_probability, data_type: double}
          - {name: is_drift, data_type: boolean}

      - name: status_models
        description: Each status's default limit, and what its model uses.
        columns:
          - {name: process, data_type: varchar}
          - {name: status, data_type: varchar}
          - {name: default_limit_seconds, data_type: double}
          - {name: never_moves_share, data_type: double}
          - {name: predictors_used, data_type: varchar}

      - name: cell_fates
        description: The chance that each cell of open objects never moves again.
        columns:
          - {name: process, data_type: varchar}
          - {name: cell_id, data_type: varchar}
          - {name: stuck_probability, data_type: double}

      - name: open_endings
        description: How many of the open objects are expected to end, or to stall, in each status.
        columns:
          - {name: process, data_type: varchar}
          - {name: ending_status, data_type: varchar}
          - {name: is_stall, data_type: boolean}
          - {name: object_count, data_type: double}

      - name: working_time
        description: The calendar in pieces of work and of rest, if a limit or target needs it.
        columns:
          - {name: day_date, data_type: date}
          - {name: from_at, data_type: timestamp}
          - {name: until_at, data_type: timestamp}
          - {name: pace, data_type: bigint}
          - {name: seconds_before, data_type: double}
          - {name: seconds_after, data_type: double}
          - {name: reading_block, data_type: bigint}

      - name: cell_span_chances
        description: Each cell's chances of getting to a span's end, and of missing its target.
        columns:
          - {name: process, data_type: varchar}
          - {name: span_id, data_type: bigint}
          - {name: cell_id, data_type: varchar}
          - {name: is_working_time, data_type: boolean}
          - {name: spare_bin, data_type: bigint}
          - {name: reach_probability, data_type: double}
          - {name: breach_probability, data_type: double}
          - {name: meet_probability, data_type: double}

      - name: threshold_posteriors
        description: Grid posteriors of the four threshold rules.
        columns: &edge_posteriors_columns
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

      - name: noise_posteriors
        description: Grid posteriors of the noise-aware method.
        columns: *edge_posteriors_columns

      - name: threshold_scores
        description: Verdicts of the four threshold rules.
        columns: &edge_scores_columns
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
              That the edge is real (`noise_aware`) or that its rate exceeds the threshold; null
              where its count exceeds its base.
          - name: is_kept
            data_type: boolean
            description: The method's verdict on the edge.
          - name: result
            data_type: varchar
            description: >-
              `True-Pos`, `False-Pos`, `True-Neg` or `False-Neg` against the declared schema.

      - name: noise_scores
        description: Verdicts of the noise-aware method.
        columns: *edge_scores_columns

      - name: ending_chances
        description: Where each status's objects come to rest.
        columns: &ending_chances_columns
          - name: process
            data_type: varchar
            description: "{{ doc('process') }}"
          - name: status
            data_type: varchar
            description: "{{ doc('status') }}"
          - name: ending_status
            data_type: varchar
            description: The ending or, for a stall, the working status.
          - name: probability
            data_type: double
            description: >-
              Of the objects that enter the status, the share that comes to rest here. Open ones
              count by their chances.
          - name: expected_steps
            data_type: double
            description: >-
              Their mean moves from first entering the status until they rest, wherever that is.
          - name: is_stall
            data_type: boolean
            description: They stop here for good without finishing.

      - name: flow_edges
        description: The noise-aware verdict and share of each edge.
        columns: &flow_edges_columns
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
              The probability exceeds one half, or a well-used status would be cut off without the
              edge.
          - name: expected_noise_count
            data_type: double
            description: Transitions that recording errors alone would put on the edge.
          - name: share
            data_type: double
            description: >-
              Of the real moves out of from_status, noise taken away; 0 for an edge that is not
              real.
          - name: share_low
            data_type: double
            description: Lower bound of the share's 90% interval.
          - name: share_high
            data_type: double
            description: Upper bound of the share's 90% interval.

      - name: noise_rates
        description: The error rates of each process.
        columns: &noise_columns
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

models:
  - name: rpt_edge_posteriors
    description: >-
      The posterior of each edge's rate on a grid, for the busiest edges of each process.
    config: {group: flow}
    data_tests:
      - key:
          name: rpt_edge_posteriors_key
          config: {tags: development}
          arguments: {columns: [process, from_status, to_status, method, p]}
    columns: *edge_posteriors_columns

  - name: rpt_edge_scores
    description: One row per observed edge and method, with its verdict.
    config: {group: flow}
    data_tests:
      - key:
          name: rpt_edge_scores_key
          arguments: {columns: [process, from_status, to_status, method]}
      - holds:
          name: scores_are_probabilities
          arguments:
            condition: probability between 0 and 1
    columns: *edge_scores_columns

  - name: rpt_ending_chances
    description: One row per status, and ending or stall that its objects come to.
    config: {group: flow}
    data_tests:
      - key:
          name: rpt_ending_chances_key
          arguments: {columns: [process, status, ending_status, is_stall]}
      - adds_up_to_one:
          name: ending_chances_add_up
          arguments: {share: probability, per: [process, status]}
    columns: *ending_chances_columns

  - name: rpt_flow_edges
    description: One row per observed edge, with how probable it is that the edge is real.
    config:
      group: flow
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
    columns: *flow_edges_columns

  - name: rpt_noise
    description: >-
      One row per process: its estimated recording errors. A kind of error that the log does not
      clearly show has the rate 0.
    config:
      group: flow
      meta:
        figures: {noise_share: avg(noise_share)}
    data_tests:
      - key:
          name: rpt_noise_key
          arguments: {columns: [process]}
    columns: *noise_columns
