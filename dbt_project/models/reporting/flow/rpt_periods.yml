models:
  - name: rpt_periods
    description: >-
      One row per day, week and month in the reporting time zone. Weeks start on Monday.
    config: {group: flow}
    data_tests:
      - key:
          name: rpt_periods_key
          arguments: {columns: [process, grain, period_start_at]}
      - holds:
          name: backlog_is_never_negative
          arguments:
            condition: backlog_count >= 0
    columns:
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: grain
        data_type: varchar
        description: >-
          `day`, `week` or `month`.
      - name: period_start_at
        data_type: timestamp
        description: The period's first moment, in UTC.
      - name: period_start_date
        data_type: date
        description: The period's first day, in the reporting time zone.
      - name: arrived_count
        data_type: bigint
        description: Objects that started in the period.
      - name: finished_count
        data_type: bigint
        description: Objects whose finished_at is in the period.
      - name: backlog_count
        data_type: bigint
        description: Objects started and not yet finished or deleted at the period's end.
      - name: deleted_count
        data_type: bigint
        description: Unfinished objects that left the source in the period.
      - name: finished_weight
        data_type: double
        description: The weight of the finished objects.
      - name: cycle_p50_seconds
        data_type: double
        description: Their median cycle time.
      - name: cycle_p85_seconds
        data_type: double
        description: The 85th percentile of their cycle time.
      - name: is_partial
        data_type: boolean
        description: The history starts or ends within the period.

unit_tests:
  - name: periods_are_cut_in_the_reporting_zone
    model: rpt_periods
    overrides:
      vars: {report_timezone: Asia/Tokyo}
    given:
      - input: ref('int_calendar')
        format: csv
        rows: |
          process,day_date,first_date,last_date,grain,period_start_date
          p,2024-01-31,2024-01-31,2024-02-01,day,2024-01-31
          p,2024-02-01,2024-01-31,2024-02-01,day,2024-02-01
          p,2024-01-31,2024-01-31,2024-02-01,week,2024-01-29
          p,2024-02-01,2024-01-31,2024-02-01,week,2024-01-29
          p,2024-01-31,2024-01-31,2024-02-01,month,2024-01-01
          p,2024-02-01,2024-01-31,2024-02-01,month,2024-02-01
      - input: ref('rpt_objects')
        format: csv
        rows: |
          process,started_at,finished_at
          p,2024-01-31 14:00:00,2024-01-31 16:00:00
    expect:
      format: csv
      rows: |
        grain,period_start_at,arrived_count,finished_count,backlog_count,is_partial
        day,2024-01-30 15:00:00,1,0,1,false
        day,2024-01-31 15:00:00,0,1,0,true
        week,2024-01-28 15:00:00,1,1,0,true
        month,2023-12-31 15:00:00,1,0,1,true
        month,2024-01-31 15:00:00,0,1,0,true
