unit_tests:
  - name: only_a_move_from_a_known_start_has_a_duration
    model: int_timed_stays
    given:
      - input: ref('int_keyed_stays')
        format: csv
        rows: |
          step,status_id,next_id,entered_at,left_at,is_start_known,ends_in_delete
          1,1,2,2024-01-01,2024-01-02,false,false
          2,2,1,2024-01-02,2024-01-03,true,false
          3,1,,2024-01-03,2024-01-04,true,false
          4,2,,2024-01-04,2024-01-05,true,true
          5,2,,2024-01-06,,true,false
    expect:
      format: csv
      rows: |
        step,duration_seconds,end_reason
        1,,moved
        2,86400,moved
        3,,gap
        4,,deleted
        5,,

  - name: what_is_not_work_is_idle
    model: int_timed_stays
    overrides:
      vars: {shape: activities}
    given:
      - input: ref('int_stay_work')
        format: csv
        rows: |
          object_key,step,working_seconds
          1,1,400
          1,2,60
      - input: ref('int_keyed_stays')
        format: csv
        rows: |
          object_key,step,next_id,entered_at,left_at,is_start_known
          1,1,2,2024-01-01,2024-01-02,true
          1,2,,2024-01-02,,true
    expect:
      format: csv
      rows: |
        step,duration_seconds,working_seconds,idle_seconds
        1,86400,400,86000
        2,,60,
