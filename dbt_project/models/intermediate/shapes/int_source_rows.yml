unit_tests:
  - name: first_fault_of_a_row_is_its_reason
    model: int_source_rows
    given:
      - input: ref('stg_events')
        format: sql
        rows: |
          select * from (values
              (1, 'a', 'Open', timestamp '2024-01-01', null, null, null, false),
              (2, null, null, '2024-01-01', null, null, null, false),
              (3, 'a', null, '2024-01-01', null, null, null, false),
              (4, 'a', 'Open', null, null, null, null, false),
              (5, 'a', 'Open', null, 'soon', null, null, false),
              (6, 'a', 'Open', '2024-01-01', null, null, null, true),
              (7, 'a', 'Open', '0001-01-01', null, null, null, false),
              (8, 'a', 'Open' || chr(10) || 'b', '2024-01-01', null, null, null, false),
              (9, 'a', 'Open', '2024-01-01', null, null, 'later', false),
              (10, 'a', 'Open', '2024-01-01', null, null, 'NULL', false),
              (11, 'a', 'Open', '2024-01-02', null, timestamp '2024-01-01', null, false)
          ) as events (
              row_id, object_id, status, event_at, time_text, end_at, end_text, has_extra_fields
          )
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
        8,a line break in its id or status
        9,unreadable end
        10,
        11,end before start
