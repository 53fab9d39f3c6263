models:
  - name: rpt_next_by_history
    description: >-
      One row per history that was seen and next status of at least half a percent, as known on
      entering the last status.
    data_tests:
      - key:
          name: rpt_next_by_history_key
          arguments: {columns: [process, history, status, next_status]}
    columns: &columns
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: history
        data_type: varchar
        description: >-
          The last statuses in order, joined by ` > `. One that is shorter than the order is a whole
          path.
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

sources:
  - name: inferred
    schema: "{{ 'statusflow_' if target.type == 'spark' }}inferred"
    tables:
      - name: next_by_history
        description: The selected model, history by history.
        columns: *columns
