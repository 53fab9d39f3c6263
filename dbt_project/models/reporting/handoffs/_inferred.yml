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
