unit_tests:
  - name: stay_is_cut_where_the_latest_period_starts
    model: int_wait_counts
    given:
      - input: ref('int_processes')
        format: csv
        rows: |
          process,as_of,latest_start_at
          p,2024-01-01 00:01:00,2024-01-01 00:00:05
      - input: ref('int_stays')
        format: csv
        rows: |
          process,status,next_status,end_reason,entered_at,left_at
          p,A,B,moved,2024-01-01 00:00:00,2024-01-01 00:00:20
          p,B,,,2024-01-01 00:00:20,
    expect:
      format: csv
      rows: |
        status,next_status,is_latest,is_continued,entry_bin,wait_bin
        A,,false,true,0,10
        A,B,true,false,10,18
        B,,true,false,0,22
