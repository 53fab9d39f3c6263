models:
  - name: fct_actor_signatures
    description: >-
      One row per actor, direction and top partner, and one for all other partners together.
    config: {group: handoffs}
    data_tests:
      - key:
          name: fct_actor_signatures_key
          config: {tags: development}
          arguments: {columns: [process, actor, direction, partner_rank]}
    columns:
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: actor
        data_type: varchar
        description: The actor.
      - name: direction
        data_type: varchar
        description: >-
          `out` or `in`.
      - name: partner_rank
        data_type: bigint
        description: By decayed count, from 1.
      - name: partner
        data_type: varchar
        description: The partner; null for all the others.
      - name: handoff_count
        data_type: bigint
        description: Hand-offs with it.
      - name: decayed_count
        data_type: double
        description: The same, each halved for every `signature_half_life_days` of its age.
