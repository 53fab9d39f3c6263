models:
  - name: stg_run
    description: >-
      One row: the run's settings and the moment that its results describe.

unit_tests:
  - name: future_and_rejected_rows_do_not_move_as_of
    model: stg_run
    given:
      - input: source('raw', 'run')
        format: csv
        rows: |
          started_at
          2024-06-01
      - input: ref('stg_rows')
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
