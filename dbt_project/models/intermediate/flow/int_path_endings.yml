unit_tests:
  - name: strays_reopenings_and_late_endings_are_told_apart
    model: int_path_endings
    given:
      - input: ref('int_path_steps')
        format: csv
        rows: |
          path_key,step,status_id,next_id
          1,1,3,1
          1,2,1,
          2,1,2,1
          2,2,1,
          3,1,4,3
          3,2,3,4
          3,3,4,
      - input: ref('int_status_counts')
        format: csv
        rows: |
          status_id,process,status,is_declared_terminal
          1,p,Work,false
          2,p,Solved,true
          3,p,Closed,false
          4,p,Trip,false
      - input: source('inferred', 'status_roles')
        format: csv
        rows: |
          process,status,is_terminal,is_late_ending
          p,Work,false,false
          p,Solved,true,false
          p,Closed,true,false
          p,Trip,false,true
      - input: source('inferred', 'flow_edges')
        format: csv
        rows: |
          process,from_status,to_status,is_real
          p,Solved,Work,false
          p,Closed,Work,false
          p,Trip,Closed,true
          p,Closed,Trip,true
    expect:
      format: csv
      rows: |
        path_key,step,is_ending,is_reopening,is_last
        1,1,true,false,true
        2,1,true,false,false
        2,2,false,true,true
        3,1,false,false,false
        3,2,true,false,false
        3,3,true,false,true
