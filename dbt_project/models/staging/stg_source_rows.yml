models:
  - name: stg_source_rows
    description: One row per source row, with the reason if it cannot be used.

unit_tests:
  - name: first_fault_of_a_row_is_its_reason
    model: stg_source_rows
    given:
      - input: source('raw', 'events')
        format: csv
        rows: |
          row_id,object_id,status,event_at,time_text,has_extra_fields
          1,a,Open,2024-01-01,,false
          2,,,2024-01-01,,false
          3,a,,2024-01-01,,false
          4,a,Open,,,false
          5,a,Open,,soon,false
          6,a,Open,2024-01-01,,true
          7,a,Open,0001-01-01,,false
    expect:
      format: csv
      rows: |
        row_id,rejection_reason
        1,
        2,no id
        3,no status
        4,no time
        5,unreadable time
        6,more fields than the header
        7,a time before 1900
