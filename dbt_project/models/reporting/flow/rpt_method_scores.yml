models:
  - name: rpt_method_scores
    description: One row per method, comparing its kept edges with the declared schema.
    config: {group: flow}
    data_tests:
      - key:
          name: rpt_method_scores_key
          arguments: {columns: [process, method]}
    columns:
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: method
        data_type: varchar
        description: As in rpt_edge_scores.
      - name: declared_count
        data_type: bigint
        description: Edges in the schema, seen or not.
      - name: kept_count
        data_type: bigint
        description: Edges that the method keeps.
      - name: true_positive_count
        data_type: bigint
        description: Kept edges that are in the schema.
      - name: edge_precision
        data_type: double
        description: The share of kept edges that are declared.
      - name: edge_recall
        data_type: double
        description: The share of declared edges that are kept.
      - name: f1
        data_type: double
        description: The harmonic mean of the two.
