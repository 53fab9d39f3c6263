models:
  - name: fct_handoffs
    description: >-
      One row per change of an object's actor, whether or not the status changed with it.
    config: {group: handoffs}
    data_tests:
      - key:
          name: fct_handoffs_key
          config: {tags: development}
          arguments: {columns: [process, object_id, event_number]}
    columns:
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: object_id
        data_type: varchar
        description: "{{ doc('object_id') }}"
      - name: event_number
        data_type: bigint
        description: As in fct_events.
      - name: from_actor
        data_type: varchar
        description: The actor that passed the work on.
      - name: to_actor
        data_type: varchar
        description: The actor that received it.
      - name: handed_at
        data_type: timestamp
        description: When.
      - name: status
        data_type: varchar
        description: The object's status then.
      - name: wait_seconds
        data_type: double
        description: >-
          Until the next hand-off or the finish; null if neither has come, or if the object had
          finished by then.
      - name: is_return
        data_type: boolean
        description: It goes straight back to the actor that it came from.
      - name: detour_seconds
        data_type: double
        description: For a return, how long it had been away.
