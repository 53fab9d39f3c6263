unit_tests:
  - name: path_finishes_at_the_first_ending_after_the_last_work
    model: int_path_verdicts
    given:
      - input: ref('int_path_codes')
        format: csv
        rows: |
          path_key,step_count
          1,5
          2,3
      - input: ref('int_path_endings')
        format: csv
        rows: |
          path_key,step,is_ending,is_reopening,is_last
          1,1,false,false,false
          1,2,true,false,false
          1,3,false,true,false
          1,4,true,false,false
          1,5,true,false,true
          2,1,false,false,false
          2,2,true,false,false
          2,3,false,true,true
      - input: ref('int_path_steps')
        format: csv
        rows: |
          path_key,step,status_id
          1,2,2
          1,4,2
          1,5,3
          2,2,2
          2,3,1
      - input: ref('int_statuses')
        format: csv
        rows: |
          status_id,process,status
          1,p,Work
          2,p,Solved
          3,p,Closed
      - input: source('inferred', 'status_roles')
        format: csv
        rows: |
          process,status,ending_status
          p,Work,Work
          p,Solved,Solved
          p,Closed,Closed
    expect:
      format: csv
      rows: |
        path_key,status,step,ending_step,ending_status,reopen_count
        1,Closed,5,4,Solved,1
        2,Work,3,,,1
