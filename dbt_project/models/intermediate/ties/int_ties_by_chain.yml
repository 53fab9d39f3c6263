unit_tests:
  - name: chain_is_walked_whole_from_the_status_held_before
    model: int_ties_by_chain
    given:
      - input: ref('int_events')
        format: csv
        rows: |
          row_id,process_id,object_id,event_at,from_id,status_id
          1,1,a,2024-01-01,,7
          2,1,a,2024-01-02,8,7
          3,1,a,2024-01-02,7,8
          4,1,a,2024-01-03,7,9
          5,1,a,2024-01-03,8,7
          6,1,a,2024-01-03,7,8
      - input: ref('int_tied_events')
        format: csv
        rows: |
          tie_id,row_id,file_position,from_id,status_id,is_undecided
          2,2,2,8,7,true
          2,3,3,7,8,true
          4,4,4,7,9,true
          4,5,5,8,7,true
          4,6,6,7,8,true
    expect:
      format: csv
      rows: |
        row_id,chain_position
        3,1
        2,2
        6,1
        5,2
        4,3
