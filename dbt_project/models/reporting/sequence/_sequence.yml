groups:
  - {name: sequence, owner: {name: statusflow}}

sources:
  - name: inferred
    schema: "{{ 'statusflow_' if target.type == 'spark' }}inferred"
    tables:
      - name: step_surprises
        description: How unlikely each step is after each history.
        columns:
          - {name: process, data_type: varchar}
          - {name: back_1, data_type: varchar}
          - {name: back_2, data_type: varchar}
          - {name: back_3, data_type: varchar}
          - {name: next_status, data_type: varchar}
          - {name: log_probability, data_type: double}
          - {name: tail, data_type: double}

      - name: path_phases
        description: Each distinct path's last phase.
        columns:
          - {name: process, data_type: varchar}
          - {name: path_code, data_type: varchar}
          - {name: phase, data_type: bigint}
          - {name: probability, data_type: double}

      - name: volume_scores
        description: How unusual the entries of each period were.
        columns:
          - {name: process, data_type: varchar}
          - {name: status, data_type: varchar}
          - {name: grain, data_type: varchar}
          - {name: local_start_at, data_type: timestamp}
          - {name: is_whole_cycle, data_type: boolean}
          - {name: entry_count, data_type: bigint}
          - {name: expected_count, data_type: double}
          - {name: surprise, data_type: double}
          - {name: is_anomaly, data_type: boolean}

      - name: likely_paths
        description: The likeliest paths under the selected model.
        columns: &likely_paths_columns
          - name: process
            data_type: varchar
            description: "{{ doc('process') }}"
          - name: start_status
            data_type: varchar
            description: Where the path starts.
          - name: path_rank
            data_type: bigint
            description: 1 for the likeliest.
          - name: path
            data_type: varchar
            description: Its statuses, joined by ` > `.
          - name: probability
            data_type: double
            description: That an object which starts there takes exactly this path.

      - name: next_by_history
        description: The selected model, history by history.
        columns: &next_by_history_columns
          - name: process
            data_type: varchar
            description: "{{ doc('process') }}"
          - name: history
            data_type: varchar
            description: >-
              The last statuses in order, joined by ` > `. One that is shorter than the order is a
              whole path.
          - name: status
            data_type: varchar
            description: The last of them.
          - name: next_status
            data_type: varchar
            description: The status that may follow.
          - name: probability
            data_type: double
            description: That it does.
          - name: history_count
            data_type: bigint
            description: Transitions seen after this history.

      - name: phases
        description: What each hidden phase shows.
        columns: &phases_columns
          - name: process
            data_type: varchar
            description: "{{ doc('process') }}"
          - name: phase
            data_type: bigint
            description: Numbered from 1, in the order in which phases usually come.
          - name: status
            data_type: varchar
            description: "{{ doc('status') }}"
          - name: probability
            data_type: double
            description: That a step in this phase shows this status.

      - name: sequence_orders
        description: Held-out scores of each order.
        columns: &sequence_orders_columns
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
            description: >-
              If decay helps, the share of the history after which a step counts for half.

      - name: volume_network
        description: Slot-to-level probabilities.
        columns: &volume_network_columns
          - name: process
            data_type: varchar
            description: "{{ doc('process') }}"
          - name: status
            data_type: varchar
            description: "{{ doc('status') }}"
          - name: slot
            data_type: varchar
            description: An hour of weekdays or weekends, a day of the week, or any week.
          - name: level
            data_type: bigint
            description: From 1, the quietest, to 8.
          - name: from_count
            data_type: double
            description: The level's lower bound, in entries per period.
          - name: to_count
            data_type: double
            description: Its upper bound; null for the top level.
          - name: probability
            data_type: double
            description: That a period in this slot has this level.

models:
  - name: rpt_likely_paths
    description: The five likeliest paths from each start status to an ending.
    config: {group: sequence}
    data_tests:
      - key:
          name: rpt_likely_paths_key
          arguments: {columns: [process, start_status, path_rank]}
    columns: *likely_paths_columns

  - name: rpt_next_by_history
    description: >-
      One row per history that was seen and next status of at least half a percent, as known on
      entering the last status.
    config: {group: sequence}
    data_tests:
      - key:
          name: rpt_next_by_history_key
          arguments: {columns: [process, history, status, next_status]}
    columns: *next_by_history_columns

  - name: rpt_phases
    description: One row per hidden phase and status. Empty unless `phases` is set.
    config: {group: sequence}
    data_tests:
      - key:
          name: rpt_phases_key
          arguments: {columns: [process, phase, status]}
    columns: *phases_columns

  - name: rpt_sequence_orders
    description: One row per order of Markov model, scored on the last fifth of objects.
    config: {group: sequence}
    data_tests:
      - key:
          name: rpt_sequence_orders_key
          arguments: {columns: [process, markov_order]}
    columns: *sequence_orders_columns

  - name: rpt_volume_network
    description: The network from seasonal slots to levels of each status's entries.
    config: {group: sequence}
    data_tests:
      - key:
          name: rpt_volume_network_key
          arguments: {columns: [process, status, slot, level]}
    columns: *volume_network_columns
