unit_tests:
  - name: first_fault_of_a_row_is_its_reason
    model: int_checked_rows
    given:
      - input: ref('stg_events')
        format: sql
        rows: |
          select * from (values
              (1, 'a', 'Open', timestamp '2024-01-01', null, false),
              (2, null, null, '2024-01-01', null, false),
              (3, 'a', null, '2024-01-01', null, false),
              (4, 'a', 'Open', null, null, false),
              (5, 'a', 'Open', null, 'soon', false),
              (6, 'a', 'Open', '2024-01-01', null, true),
              (7, 'a', 'Open', '0001-01-01', null, false),
              (8, 'a', 'Open' || chr(10) || 'b', '2024-01-01', null, false)
          ) as events (row_id, object_id, status, event_at, time_text, has_extra_fields)
    expect:
      format: csv
      rows: |
        row_id,row_fault
        1,
        2,no id
        3,no status
        4,no time
        5,unreadable time
        6,more fields than the header
        7,a time before 1900
        8,a line break in its id or status
