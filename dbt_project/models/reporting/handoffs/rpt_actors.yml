models:
  - name: rpt_actors
    description: One row per actor that sent or received work.
    config: {group: handoffs}
    data_tests:
      - key:
          name: rpt_actors_key
          arguments: {columns: [process, actor]}
    columns:
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: actor
        data_type: varchar
        description: The actor.
      - name: out_count
        data_type: bigint
        description: Hand-offs that it sent.
      - name: in_count
        data_type: bigint
        description: Hand-offs that it received.
      - name: out_degree
        data_type: bigint
        description: Actors that it sent to.
      - name: in_degree
        data_type: bigint
        description: Actors that it received from.
      - name: return_count
        data_type: bigint
        description: Hand-offs that it sent straight back.
      - name: expansiveness
        data_type: double
        description: How much more readily than a typical actor it sends, in log odds.
      - name: expansiveness_low
        data_type: double
        description: Lower bound of its 90% interval.
      - name: expansiveness_high
        data_type: double
        description: Upper bound of its 90% interval.
      - name: attractiveness
        data_type: double
        description: The same for receiving.
      - name: attractiveness_low
        data_type: double
        description: Lower bound of its 90% interval.
      - name: attractiveness_high
        data_type: double
        description: Upper bound of its 90% interval.
      - name: reciprocity
        data_type: double
        description: The same for returning edges; null beyond 250 actors.
      - name: reciprocity_low
        data_type: double
        description: Lower bound of its 90% interval.
      - name: reciprocity_high
        data_type: double
        description: Upper bound of its 90% interval.
      - name: signature_distance
        data_type: double
        description: >-
          The share of its outbound mix that differs between the latest period and before.
      - name: is_signature_changed
        data_type: boolean
        description: That is a quarter or more, and well beyond chance.
