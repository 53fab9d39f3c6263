unit_tests:
  - name: tie_follows_untied_transitions
    model: int_ties_by_support
    given:
      - input: ref('int_untied_moments')
        format: csv
        rows: |
          tie_id,id_before,status_id,id_after,progress
          1,6,8,7,0.5
          2,8,7,9,0.5
          3,6,,9,0.5
      - input: ref('int_tied_events')
        format: csv
        rows: |
          tie_id,status_id,is_undecided
          3,7,true
          3,8,true
    expect:
      format: csv
      rows: |
        status_id,support_position
        8,1
        7,2
