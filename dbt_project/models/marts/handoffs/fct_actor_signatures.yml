models:
  - name: fct_actor_signatures
    description: >-
      One row per actor, direction and top partner, and one for all other partners together.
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

unit_tests:
  - name: partners_beyond_the_top_are_pooled
    model: fct_actor_signatures
    overrides:
      vars: {signature_size: 1}
    given:
      - input: ref('int_handoff_pairs')
        format: csv
        rows: |
          process,from_actor,to_actor,handoff_count,decayed_count
          p,a,b,9,1
          p,a,c,2,2
          p,a,d,1,0.5
    expect:
      format: csv
      rows: |
        actor,direction,partner,handoff_count
        a,out,c,2
        a,out,,10
        b,in,a,9
        c,in,a,2
        d,in,a,1
