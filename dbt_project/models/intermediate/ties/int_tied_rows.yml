unit_tests:
  - name: newest_first_file_is_read_backwards
    model: int_tied_rows
    given:
      - input: ref('int_tied_moments')
        format: csv
        rows: |
          moment_id,object_id,event_at
          1,a,2024-01-02
      - input: ref('int_events')
        format: csv
        rows: |
          row_id,row_number,source_id,row_hash,process_id,object_id,event_at,status_id
          1,1,1,11,1,a,2024-01-02,3
          2,2,1,12,1,a,2024-01-02,2
          3,3,1,13,1,a,2024-01-01,1
          4,4,1,12,1,a,2024-01-02,2
    expect:
      format: csv
      rows: |
        row_id,direction
        1,-1
        2,-1
        4,-1
