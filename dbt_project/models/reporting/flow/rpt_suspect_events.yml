models:
  - name: rpt_suspect_events
    description: >-
      One row per stay whose opening row was probably recorded wrongly. The log itself is never
      changed.
    config: {group: flow}
    data_tests:
      - key:
          name: rpt_suspect_events_key
          arguments: {columns: [process, object_id, step]}
    columns:
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: object_id
        data_type: varchar
        description: "{{ doc('object_id') }}"
      - name: step
        data_type: bigint
        description: The stay's step in fct_stays.
      - name: status
        data_type: varchar
        description: The status as recorded.
      - name: suggested_status
        data_type: varchar
        description: >-
          The likeliest true status; for a spurious row, the one that the object was still in.
      - name: error_probability
        data_type: double
        description: That the recorded status is wrong; at least 0.7.
      - name: event_at
        data_type: timestamp
        description: The row's time.
      - name: source
        data_type: varchar
        description: "{{ doc('source_name') }}"
      - name: row_number
        data_type: bigint
        description: "{{ doc('row_number') }}"
      - name: previous_status
        data_type: varchar
        description: The status that was recorded before it, if any.
      - name: next_status
        data_type: varchar
        description: The status that was recorded after it, if any.
