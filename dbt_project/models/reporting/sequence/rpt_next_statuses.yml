models:
  - name: rpt_next_statuses
    description: >-
      The three likeliest next statuses of each unfinished object. The first is the one in
      rpt_open_objects.
    config: {group: sequence}
    data_tests:
      - key:
          name: rpt_next_statuses_key
          arguments: {columns: [process, object_id, next_rank]}
    columns:
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: object_id
        data_type: varchar
        description: "{{ doc('object_id') }}"
      - name: next_rank
        data_type: bigint
        description: 1 for the likeliest.
      - name: next_status
        data_type: varchar
        description: The status.
      - name: probability
        data_type: double
        description: That it comes next, given that the object moves.
