unit_tests:
  - name: clock_stops_at_the_first_ending_after_the_last_work
    model: int_objects
    given:
      - input: ref('int_paths')
        format: csv
        rows: |
          object_key,path_key,object_id
          1,1,reopened
          2,2,back
      - input: ref('int_path_codes')
        format: csv
        rows: |
          path_key,step_count
          1,5
          2,3
      - input: ref('int_path_endings')
        format: csv
        rows: |
          path_key,step,status_id,is_ending,is_reopening,is_last
          1,1,1,false,false,false
          1,2,2,true,false,false
          1,3,1,false,true,false
          1,4,2,true,false,false
          1,5,3,true,false,true
          2,1,1,false,false,false
          2,2,2,true,false,false
          2,3,1,false,true,true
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
          process,status,ending_status,is_terminal,is_late_ending
          p,Work,Work,false,false
          p,Solved,Solved,true,false
          p,Closed,Closed,true,false
      - input: ref('int_keyed_events')
        format: csv
        rows: |
          object_key,is_last
          1,true
          2,true
      - input: ref('int_keyed_stays')
        format: csv
        rows: |
          object_key,step,status_id,entered_at
          1,2,2,2024-01-02
          1,4,2,2024-01-04
          1,5,3,2024-01-05
          2,2,2,2024-01-02
    expect:
      format: csv
      rows: |
        object_id,status,finished_at,ending_status,reopen_count
        reopened,Closed,2024-01-04,Solved,1
        back,Work,,,1

  - name: activity_finishes_its_object_when_it_is_completed
    model: int_objects
    overrides:
      vars: {shape: activities}
    given:
      - input: ref('int_paths')
        rows: [{object_key: 1, path_key: 1}, {object_key: 2, path_key: 1}]
      - input: ref('int_path_codes')
        rows: [{path_key: 1}]
      - input: ref('int_path_endings')
        rows: [{path_key: 1, step: 1, status_id: 1, is_ending: true, is_last: true}]
      - input: ref('int_statuses')
        rows: [{status_id: 1, process: p, status: Pay}]
      - input: source('inferred', 'status_roles')
        rows: [{process: p, status: Pay, ending_status: Pay, is_terminal: true}]
      - input: ref('int_keyed_events')
        rows: [{object_key: 1, is_last: true}, {object_key: 2, is_last: true}]
      - input: ref('int_keyed_stays')
        rows: [{object_key: 1, step: 1, status_id: 1}, {object_key: 2, step: 1, status_id: 1}]
      - input: ref('int_stay_work')
        rows: [{object_key: 1, step: 1, completed_at: 2024-01-02}, {object_key: 2, step: 1}]
    expect:
      format: csv
      rows: |
        object_key,is_finished,finished_at,ending_status
        1,true,2024-01-02,Pay
        2,false,,
