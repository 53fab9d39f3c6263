unit_tests:
  - name: stray_time_costs_the_row_but_a_bad_end_or_creation_time_does_not
    model: int_source_rows
    given:
      - input: ref('int_checked_rows')
        format: csv
        rows: |
          row_id,event_at,created_at,end_at,end_text,row_fault
          1,2024-01-02,2024-01-01,2024-01-03,,
          2,2024-01-02,,,later,
          3,2024-01-02,,,NULL,
          4,2024-01-02,,2024-01-01,,
          5,2024-01-02,,2025-01-03,,
          6,2024-01-02,1970-01-01,,,
          7,2025-01-02,,2024-01-03,,
          8,1970-01-01,,,,no status
      - input: ref('int_stray_times')
        format: csv
        rows: |
          row_id,is_event_stray,is_created_stray,is_end_stray
          5,false,false,true
          6,false,true,false
          7,true,false,false
          8,true,false,false
      - input: ref('int_row_faults')
        rows: [{row_id: 8, fault: no status}]
    expect:
      format: csv
      rows: |
        row_id,created_at,end_at,end_fault,rejection_reason
        1,2024-01-01,2024-01-03,,
        2,,,cannot be read,
        3,,,,
        4,,,is before the start,
        5,,,is far from all other times,
        6,,,,
        7,,2024-01-03,,a time far from all others
        8,,,,no status

  - name: live_table_loses_a_stray_time_and_keeps_the_row
    model: int_source_rows
    overrides:
      vars: {shape: current}
    given:
      - input: ref('int_checked_rows')
        format: csv
        rows: |
          row_id,event_at
          1,2024-01-02
          2,1970-01-01
          3,0001-01-01
      - input: ref('int_stray_times')
        format: csv
        rows: |
          row_id,is_event_stray
          2,true
      - input: ref('int_row_faults')
        rows: []
    expect:
      format: csv
      rows: |
        row_id,event_at,rejection_reason
        1,2024-01-02,
        2,,
        3,,
