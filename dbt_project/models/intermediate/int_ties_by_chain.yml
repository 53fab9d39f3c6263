models:
  - name: int_ties_by_chain
    description: >-
      One row per tied event whose place follows from the chain of old and new statuses.
    data_tests:
      - key:
          name: int_ties_by_chain_key
          arguments: {columns: [row_id]}

unit_tests:
  - name: chain_is_walked_whole_from_the_status_held_before
    model: int_ties_by_chain
    given:
      - input: ref('stg_events')
        format: csv
        rows: |
          process,object_id,event_at,from_status,status
          p,a,2024-01-01,,A
          p,a,2024-01-02,B,A
          p,a,2024-01-02,A,B
          p,a,2024-01-03,A,C
          p,a,2024-01-03,B,A
          p,a,2024-01-03,A,B
      - input: ref('int_tied_events')
        format: csv
        rows: |
          tie_id,row_id,file_position,process,object_id,event_at,from_status,status,is_undecided
          2,2,2,p,a,2024-01-02,B,A,true
          2,3,3,p,a,2024-01-02,A,B,true
          4,4,4,p,a,2024-01-03,A,C,true
          4,5,5,p,a,2024-01-03,B,A,true
          4,6,6,p,a,2024-01-03,A,B,true
    expect:
      format: csv
      rows: |
        row_id,chain_position
        3,1
        2,2
        6,1
        5,2
        4,3
