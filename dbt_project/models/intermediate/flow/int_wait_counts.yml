unit_tests:
  - name: stay_is_cut_where_the_latest_period_starts
    model: int_wait_counts
    given:
      - input: ref('int_processes')
        format: csv
        rows: |
          process,as_of,latest_start_at
          p,2024-01-01 00:01:00,2024-01-01 00:00:05
      - input: ref('int_statuses')
        format: csv
        rows: |
          status_id,process,status
          1,p,A
          2,p,B
      - input: ref('int_timed_stays')
        format: csv
        rows: |
          status_id,next_id,end_reason,entered_at,left_at
          1,2,moved,2024-01-01 00:00:00,2024-01-01 00:00:20
          2,,,2024-01-01 00:00:20,
    expect:
      format: csv
      rows: |
        status,next_status,is_latest,is_continued,entry_bin,wait_bin
        A,,false,true,0,10
        A,B,true,false,10,18
        B,,true,false,0,22
