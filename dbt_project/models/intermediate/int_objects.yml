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
          process,object_id,step_count
          p,reopened,5
          p,stray,3
          p,back,3
      - input: ref('int_status_counts')
        format: csv
        rows: |
          process,status,is_declared_terminal
          p,Work,false
          p,Solved,true
          p,Closed,false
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
      - input: ref('fct_stays')
        format: csv
        rows: |
          process,object_id,step,status,next_status,entered_at,left_at
          p,reopened,1,Work,Solved,2024-01-01,2024-01-02
          p,reopened,2,Solved,Work,2024-01-02,2024-01-03
          p,reopened,3,Work,Solved,2024-01-03,2024-01-04
          p,reopened,4,Solved,Closed,2024-01-04,2024-01-05
          p,reopened,5,Closed,,2024-01-05,
          p,stray,1,Work,Closed,2024-01-01,2024-01-02
          p,stray,2,Closed,Work,2024-01-02,2024-01-03
          p,stray,3,Work,,2024-01-03,
          p,back,1,Work,Solved,2024-01-01,2024-01-02
          p,back,2,Solved,Work,2024-01-02,2024-01-03
          p,back,3,Work,,2024-01-03,
    expect:
      format: csv
      rows: |
        object_id,finished_at,ending_status,reopen_count
        reopened,2024-01-04,Solved,1
        stray,2024-01-02,Closed,0
        back,,,1
