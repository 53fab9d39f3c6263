unit_tests:
  # A goes on through B and beyond. Spam is ignored, and B is suspended for its last day.
  - name: overlapping_work_counts_once_and_in_the_stay_in_which_it_is_done
    model: int_stay_work
    overrides: &activities
      vars: {shape: activities}
    given:
      - &run
        input: ref('int_run')
        format: csv
        rows: |
          as_of
          2024-01-09
      - &names
        input: ref('int_status_names')
        format: csv
        rows: |
          process_id,process_spelling,spelling,status_id,is_ignored
          1,p,A,1,false
          1,p,B,2,false
          1,p,Spam,3,true
      - input: ref('int_keyed_stays')
        format: csv
        rows: |
          object_key,object_id,step,status_id,entered_at,left_at,ends_in_delete
          1,a,1,1,2024-01-01,2024-01-02,false
          1,a,2,2,2024-01-02,,false
      - input: ref('int_activity_rows')
        format: csv
        rows: |
          row_id,process,object_id,status,event_at,until_at,is_working
          1,p,a,A,2024-01-01,2024-01-04,true
          2,p,a,B,2024-01-02,2024-01-03,true
          3,p,a,B,2024-01-03,2024-01-05,false
          4,p,a,Spam,2024-01-06,2024-01-07,true
    expect:
      format: csv
      rows: |
        step,working_seconds,completed_at
        1,86400,2024-01-02
        2,172800,2024-01-05

  - name: work_that_outlasts_as_of_or_a_delete_is_not_completed
    model: int_stay_work
    overrides: *activities
    given:
      - *run
      - *names
      - input: ref('int_keyed_stays')
        format: csv
        rows: |
          object_key,object_id,step,status_id,entered_at,left_at,ends_in_delete
          1,no end,1,1,2024-01-08,,false
          2,later end,1,1,2024-01-08,,false
          3,just ended,1,1,2024-01-08,,false
          4,aborted,1,1,2024-01-01,2024-01-02,true
          5,instant,1,1,2024-01-01,,false
      - input: ref('int_activity_rows')
        format: csv
        rows: |
          row_id,process,object_id,status,event_at,until_at,is_working
          1,p,no end,A,2024-01-08,,true
          2,p,later end,A,2024-01-08,2024-02-01,true
          3,p,just ended,A,2024-01-08,2024-01-09,true
          4,p,aborted,A,2024-01-01,,true
          5,p,instant,A,2024-01-01,2024-01-01,true
    expect:
      format: csv
      rows: |
        object_key,working_seconds,completed_at
        1,86400,
        2,86400,
        3,86400,2024-01-09
        4,86400,
        5,0,2024-01-01
