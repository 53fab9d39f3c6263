models:
  - name: int_ties_by_support
    description: >-
      One row per tie and status, placed in the order that untied transitions make likeliest.
    data_tests:
      - key:
          name: int_ties_by_support_key
          arguments: {columns: [tie_id, status_id]}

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
