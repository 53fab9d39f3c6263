models:
  - name: fct_rejected_rows
    description: One row per source row that could not be used.
    config: {group: core}
    data_tests:
      - key:
          name: fct_rejected_rows_key
          # A row of milestones can have an unreadable time for each of its statuses.
          arguments: {columns: [source, row_number, "coalesce(status, '')"]}
    columns:
      - name: source
        data_type: varchar
        description: "{{ doc('source_name') }}"
      - name: row_number
        data_type: bigint
        description: "{{ doc('row_number') }}"
      - name: reason
        data_type: varchar
        description: Why the row could not be used.
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: object_id
        data_type: varchar
        description: "{{ doc('object_id') }}"
      - name: from_status
        data_type: varchar
        description: The row's old status.
      - name: status
        data_type: varchar
        description: The row's status.
      - name: time_text
        data_type: varchar
        description: The row's time, as text.
      - name: weight
        data_type: double
        description: The row's weight.
      - name: actor
        data_type: varchar
        description: The row's actor.
