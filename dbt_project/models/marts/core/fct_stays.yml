models:
  - name: fct_stays
    description: One row per stay of an object in a status.
    config: {group: core}
    data_tests:
      - key:
          name: fct_stays_key
          config: {tags: development}
          arguments: {columns: [process, object_id, step]}
      - holds:
          name: stays_end_after_they_begin
          arguments:
            condition: left_at >= entered_at
    columns:
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: object_id
        data_type: varchar
        description: "{{ doc('object_id') }}"
      - name: step
        data_type: bigint
        description: The stay's place in the object's path, from 1.
      - name: status
        data_type: varchar
        description: "{{ doc('status') }}"
      - name: entered_at
        data_type: timestamp
        description: >-
          When the stay began; if that is unknown, the first time that it is known to hold.
      - name: left_at
        data_type: timestamp
        description: >-
          When the stay ended, or after a gap the time by which it had; null while it lasts.
      - name: next_status
        data_type: varchar
        description: The status that the object moved to.
      - name: duration_seconds
        data_type: double
        description: The length of a stay whose start and move are both known.
      - name: end_reason
        data_type: varchar
        description: >-
          `moved`, `deleted`, or `gap` where the history misses the move; null while the stay lasts.
      - name: is_start_known
        data_type: boolean
        description: False where the history begins, or resumes, in the middle of the stay.
      - name: weight
        data_type: double
        description: The object's weight on entering.
      - name: actor
        data_type: varchar
        description: The object's owner on entering.
      - name: attributes
        data_type: varchar
        description: The object's attributes on entering, as a JSON object.
      - name: event_number
        data_type: bigint
        description: The row of fct_events that opened the stay.
      - name: working_seconds
        data_type: double
        description: >-
          The time in the stay, up to as_of, in which any activity was running. Only for activities.
      - name: idle_seconds
        data_type: double
        description: The rest of duration_seconds. Only for activities.
