models:
  - name: fct_events
    description: >-
      One row per usable source row, in order within its object. Rows that repeat the status are
      here too; rows that were sent twice appear once.
    config: {group: core}
    data_tests:
      - key:
          name: fct_events_key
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
        description: The event's place in the object's history, from 1.
      - name: status
        data_type: varchar
        description: "{{ doc('status') }}"
      - name: from_status
        data_type: varchar
        description: The old status that the row states, if the source has one.
      - name: previous_status
        data_type: varchar
        description: The status of the object's previous event; null after a delete.
      - name: event_at
        data_type: timestamp
        description: When it happened, in UTC.
      - name: weight
        data_type: double
        description: "{{ doc('weight') }}"
      - name: actor
        data_type: varchar
        description: "{{ doc('actor') }}"
      - name: attributes
        data_type: varchar
        description: "{{ doc('attributes') }}"
      - name: predictors
        data_type: varchar
        description: The latest known value of each predictor at that time, as a JSON object.
      - name: source
        data_type: varchar
        description: "{{ doc('source_name') }}"
      - name: row_number
        data_type: bigint
        description: "{{ doc('row_number') }}"
      - name: is_deleted
        data_type: boolean
        description: The object was deleted then. If no row says so outright, row_number is null.
      - name: created_at
        data_type: timestamp
        description: On an object's first event, when its first stay began, if that is known.
      - name: is_repeat
        data_type: boolean
        description: The row leaves the status as it was, and so starts no stay.
