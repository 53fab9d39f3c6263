unit_tests:
  - name: time_outside_the_bulk_is_stray_unless_its_object_bears_it_out
    model: int_stray_times
    given:
      - input: ref('int_usual_dates')
        format: csv
        rows: |
          process,usual_from_date,usual_to_date,last_date,log_usual_to_date,is_large
          p,2024-01-01,2024-03-31,2025-12-31,2024-03-31,true
      - input: ref('int_row_times')
        format: sql
        rows: |
          select *, 'p' as process, 'event' as kind, time_date::timestamp as time_at
          from (values
              (1, 'usual', 'New', date '2024-01-01'), (2, 'usual', 'Done', '2024-01-09'),
              (3, 'all old', 'New', '2001-05-01'), (4, 'all old', 'Done', '2001-05-09'),
              (5, 'opened early', 'New', '2021-07-01'), (6, 'opened early', 'Done', '2024-01-09'),
              (7, 'wrong year', 'New', '2021-01-08'), (8, 'wrong year', 'Done', '2024-01-09'),
              (9, 'done first', 'Done', '2021-07-01'), (10, 'done first', 'New', '2024-01-09'),
              (11, 'late', 'New', '2024-01-01'), (12, 'late', 'Done', '2025-01-09')
          ) as times (row_id, object_id, status, time_date)
    expect:
      format: csv
      rows: |
        row_id,is_event_stray
        7,true
        9,true
        12,true
