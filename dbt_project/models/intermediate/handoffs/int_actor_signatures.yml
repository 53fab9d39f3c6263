unit_tests:
  - name: partners_beyond_the_top_are_pooled
    model: int_actor_signatures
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
