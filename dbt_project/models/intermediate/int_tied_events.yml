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
      - input: ref('stg_rows')
        rows: [{object_id: a, event_at: '2024-01-02'}, {object_id: a, event_at: '2024-01-02'}]
      - input: ref('stg_events')
        format: csv
        rows: |
          row_id,row_number,source,row_hash,process,object_id,event_at,status
          1,1,f,11,p,a,2024-01-02,C
          2,2,f,12,p,a,2024-01-02,B
          3,3,f,13,p,a,2024-01-01,A
          4,4,f,12,p,a,2024-01-02,B
    expect:
      format: csv
      rows: |
        row_id,file_position,is_resent,is_undecided
        1,-1,false,true
        2,-2,false,true
        4,-4,true,false

  - name: return_to_a_status_within_one_tie_is_no_copy
    model: int_tied_events
    given:
      - input: ref('stg_rows')
        rows: [{object_id: a, event_at: '2024-01-02'}, {object_id: a, event_at: '2024-01-02'}]
      - input: ref('stg_events')
        format: csv
        rows: |
          row_id,row_number,source,row_hash,process,object_id,event_at,status
          1,1,f,11,p,a,2024-01-02,Review
          2,2,f,12,p,a,2024-01-02,Fix
          3,3,f,11,p,a,2024-01-02,Review
    expect:
      format: csv
      rows: |
        row_id,is_resent
        1,false
        2,false
        3,false
