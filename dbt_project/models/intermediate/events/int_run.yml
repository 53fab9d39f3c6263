unit_tests:
  - name: future_and_rejected_rows_do_not_move_as_of
    model: int_run
    given:
      - input: ref('stg_run')
        format: sql
        rows: select timestamp '2024-06-01' as started_at, null::timestamp as requested_as_of
      - input: ref('int_shaped_rows')
        format: csv
        rows: |
          event_at,rejection_reason
          2024-01-01,
          2024-02-01,no id
          2031-01-01,
    expect:
      format: csv
      rows: |
        as_of,source_latest_at
        2024-01-01,2024-01-01

  - name: log_that_is_dated_in_the_future_has_its_latest_time_up_to_as_of
    model: int_run
    given:
      - input: ref('stg_run')
        format: sql
        rows: select timestamp '2024-06-01' as started_at, timestamp '2151-01-01' as requested_as_of
      - input: ref('int_shaped_rows')
        format: csv
        rows: |
          event_at,rejection_reason
          2150-01-01,
          2152-01-01,
    expect:
      format: csv
      rows: |
        as_of,source_latest_at
        2151-01-01,2150-01-01
