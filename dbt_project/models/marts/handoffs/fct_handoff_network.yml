models:
  - name: fct_handoff_network
    description: >-
      One row per process and measure of its hand-off network, beside what chance would give.
    config: {group: handoffs}
    data_tests:
      - key:
          name: fct_handoff_network_key
          arguments: {columns: [process, measure]}
    columns:
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: measure
        data_type: varchar
        description: >-
          `density`, `reciprocity` (the share of edges that are returned), `out_degree_variance` or
          `in_degree_variance`.
      - name: observed
        data_type: double
        description: Its value.
      - name: by_chance
        data_type: double
        description: Expected with the same number of edges, placed at random.
      - name: given_out_degrees
        data_type: double
        description: Expected if each actor picked as many receivers at random.
      - name: given_in_degrees
        data_type: double
        description: Expected if each actor picked as many senders at random.
