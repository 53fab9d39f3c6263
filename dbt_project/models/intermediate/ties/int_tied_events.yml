unit_tests:
  - name: copy_is_resent_unless_it_is_a_return
    model: int_tied_events
    given:
      - input: ref('int_tied_rows')
        format: csv
        rows: |
          tie_id,row_id,direction
          1,1,-1
          1,2,-1
          1,3,-1
          1,4,-1
      - input: ref('int_copies')
        format: csv
        rows: |
          row_id
          3
          4
      - input: ref('int_returns')
        format: sql
        rows: select 3 as row_id
    expect:
      format: csv
      rows: |
        row_id,file_position,is_resent,is_undecided
        1,-1,false,true
        2,-2,false,true
        3,-3,false,true
        4,-4,true,false
