groups:
  - {name: handoffs, owner: {name: statusflow}}

sources:
  - name: inferred
    schema: "{{ 'statusflow_' if target.type == 'spark' }}inferred"
    tables:
      - name: actor_terms
        description: Each actor's terms in p1.
        columns:
          - {name: process, data_type: varchar}
          - {name: actor, data_type: varchar}
          - {name: expansiveness, data_type: double}
          - {name: expansiveness_low, data_type: double}
          - {name: expansiveness_high, data_type: double}
          - {name: attractiveness, data_type: double}
          - {name: attractiveness_low, data_type: double}
          - {name: attractiveness_high, data_type: double}
          - {name: reciprocity, data_type: double}
          - {name: reciprocity_low, data_type: double}
          - {name: reciprocity_high, data_type: double}

      - name: handoff_chances
        description: What p1 makes of each seen or likely edge.
        columns:
          - {name: process, data_type: varchar}
          - {name: from_actor, data_type: varchar}
          - {name: to_actor, data_type: varchar}
          - {name: probability, data_type: double}
          - {name: size_probability, data_type: double}

      - name: handoff_models
        description: The shared parameters of each fit.
        columns: &handoff_models_columns
          - name: process
            data_type: varchar
            description: "{{ doc('process') }}"
          - name: community
            data_type: varchar
            description: The actor whose community it is; null for the whole network.
          - name: actor_count
            data_type: bigint
            description: Its actors.
          - name: edge_count
            data_type: bigint
            description: Its edges.
          - name: density
            data_type: double
            description: The log odds of a one-way edge between typical actors.
          - name: density_low
            data_type: double
            description: Lower bound of its 90% interval.
          - name: density_high
            data_type: double
            description: Upper bound of its 90% interval.
          - name: reciprocity
            data_type: double
            description: How much a reverse edge raises those log odds.
          - name: reciprocity_low
            data_type: double
            description: Lower bound of its 90% interval.
          - name: reciprocity_high
            data_type: double
            description: Upper bound of its 90% interval.

models:
  - name: rpt_handoff_models
    description: One row per network that the p1 model was fitted on.
    config: {group: handoffs}
    data_tests:
      - key:
          name: rpt_handoff_models_key
          arguments: {columns: [process, "coalesce(community, '')"]}
    columns: *handoff_models_columns
