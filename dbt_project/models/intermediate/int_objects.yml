models:
  - name: int_objects
    description: >-
      One row per object: whether and when it finished.

unit_tests:
  - name: clock_stops_at_the_first_ending_after_the_last_work
    model: int_objects
    given:
      - input: ref('int_paths')
        format: csv
        rows: |
          object_key,path_key,object_id
          1,1,reopened
          2,2,stray
          3,3,back
      - input: ref('int_path_codes')
        format: csv
        rows: |
          path_key,step_count
          1,5
          2,3
          3,3
      - input: ref('int_path_steps')
        format: csv
        rows: |
          path_key,step,status_id,next_id
          1,1,1,2
          1,2,2,1
          1,3,1,2
          1,4,2,3
          1,5,3,
          2,1,1,3
          2,2,3,1
          2,3,1,
          3,1,1,2
          3,2,2,1
          3,3,1,
      - input: ref('int_status_counts')
        format: csv
        rows: |
          status_id,process,status,is_declared_terminal
          1,p,Work,false
          2,p,Solved,true
          3,p,Closed,false
      - input: source('inferred', 'status_roles')
        format: csv
        rows: |
          process,status,is_terminal
          p,Work,false
          p,Solved,true
          p,Closed,true
      - input: source('inferred', 'flow_edges')
        format: csv
        rows: |
          process,from_status,to_status,is_real
          p,Solved,Work,false
          p,Closed,Work,false
      - input: ref('int_keyed_events')
        format: csv
        rows: |
          object_key,is_last
          1,true
          2,true
          3,true
      - input: ref('int_keyed_stays')
        format: csv
        rows: |
          object_key,step,status_id,entered_at
          1,2,2,2024-01-02
          1,4,2,2024-01-04
          1,5,3,2024-01-05
          2,2,3,2024-01-02
          3,2,2,2024-01-02
    expect:
      format: csv
      rows: |
        object_id,finished_at,ending_status,reopen_count
        reopened,2024-01-04,Solved,1
        stray,2024-01-02,Closed,0
        back,,,1
