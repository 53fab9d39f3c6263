unit_tests:
  - name: later_and_rejected_rows_are_left_out
    model: int_events
    given:
      - input: ref('int_sources')
        rows: []
      - input: ref('int_run')
        format: csv
        rows: |
          as_of
          2024-06-01
      - input: ref('int_status_names')
        format: csv
        rows: |
          process_spelling,spelling,status,is_ignored
          p,open,Open,false
      - input: ref('int_shaped_rows')
        format: csv
        rows: |
          row_id,process,status,event_at,rejection_reason
          1,p,open,2024-06-01,
          2,p,open,2024-06-02,
          3,p,open,2024-01-01,no id
    expect:
      format: csv
      rows: |
        row_id,status
        1,Open
