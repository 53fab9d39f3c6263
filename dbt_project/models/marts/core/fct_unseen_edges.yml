models:
  - name: fct_unseen_edges
    description: One row per declared edge that no object took.
    config: {group: core}
    data_tests:
      - key:
          name: fct_unseen_edges_key
          arguments: {columns: [process, from_status, to_status]}
    columns:
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: from_status
        data_type: varchar
        description: "{{ doc('from_status') }}"
      - name: to_status
        data_type: varchar
        description: "{{ doc('to_status') }}"
