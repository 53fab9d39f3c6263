models:
  - name: int_tied_events
    description: One row per event that shares its object and time with another.
    data_tests:
      - key:
          name: int_tied_events_key
          arguments: {columns: [row_id]}

unit_tests:
  - name: newest_first_file_is_read_backwards_and_copies_are_marked
    model: int_tied_events
    given:
      - input: ref('stg_events')
        format: csv
        rows: |
          row_id,row_number,source,row_hash,process,object_id,event_at
          1,1,f,11,p,a,2024-01-02
          2,2,f,12,p,a,2024-01-02
          3,3,f,13,p,a,2024-01-01
          4,4,f,12,p,a,2024-01-02
    expect:
      format: csv
      rows: |
        row_id,file_position,is_resent,is_undecided
        1,-1,false,true
        2,-2,false,true
        4,-4,true,false
