unit_tests:
  - name: clock_stops_at_the_ending_though_later_rows_follow
    model: int_objects
    given:
      - input: ref('int_paths')
        format: csv
        rows: |
          object_key,path_key,object_id,last_changed_at
          1,1,closed,2024-01-05
          2,2,back,2024-01-03
          3,3,stray,2024-01-09
          4,4,plain,2024-01-02
      - input: ref('int_path_verdicts')
        format: csv
        rows: |
          path_key,step,ending_step,ending_status
          1,5,4,Solved
          2,3,,
          3,2,2,Solved
          4,2,2,Solved
      - input: ref('int_earlier_stays')
        format: csv
        rows: |
          object_key,step,entered_at
          1,4,2024-01-04
          1,5,2024-01-05
          3,2,2024-01-06
      - input: ref('int_actor_names')
        rows: []
    expect:
      format: csv
      rows: |
        object_id,entered_at,finished_at,ending_status
        closed,2024-01-05,2024-01-04,Solved
        back,2024-01-03,,
        stray,2024-01-06,2024-01-06,Solved
        plain,2024-01-02,2024-01-02,Solved

  - name: activity_finishes_its_object_when_it_is_completed
    model: int_objects
    overrides:
      vars: {shape: activities}
    given:
      - input: ref('int_paths')
        format: csv
        rows: |
          object_key,path_key
          1,1
          2,1
      - input: ref('int_path_verdicts')
        format: csv
        rows: |
          path_key,step,ending_step,ending_status
          1,1,1,Pay
      - input: ref('int_earlier_stays')
        rows: []
      - input: ref('int_actor_names')
        rows: []
      - input: ref('int_stay_work')
        format: csv
        rows: |
          object_key,step,completed_at
          1,1,2024-01-02
          2,1,
    expect:
      format: csv
      rows: |
        object_key,is_finished,finished_at,ending_status
        1,true,2024-01-02,Pay
        2,false,,
