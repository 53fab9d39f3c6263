unit_tests:
  - name: repeated_status_is_not_a_transition
    model: int_irregular_stays
    given:
      - input: ref('int_irregular_objects')
        format: csv
        rows: |
          object_key
          1
      - input: ref('int_keyed_events')
        format: csv
        rows: |
          object_key,event_number,status_id,event_at,is_repeat,is_deleted,created_at,weight
          1,1,7,2024-01-01 00:00:00,false,false,2024-01-01,1
          1,2,7,2024-01-01 00:00:10,true,false,,2
          1,3,8,2024-01-01 00:00:30.5,false,false,,3
    expect:
      format: csv
      rows: |
        step,status_id,next_id,left_at,weight,exit_weight
        1,7,8,2024-01-01 00:00:30.5,1,3
        2,8,,,3,

  - name: no_edge_is_invented_over_a_gap
    model: int_irregular_stays
    given:
      - input: ref('int_irregular_objects')
        format: csv
        rows: |
          object_key
          1
      - input: ref('int_keyed_events')
        format: csv
        rows: |
          object_key,event_number,previous_id,from_id,status_id,event_at,is_repeat,is_deleted,created_at
          1,1,,5,6,2024-01-01,false,false,
          1,2,6,7,8,2024-01-02,false,false,
    expect:
      format: csv
      rows: |
        step,status_id,next_id,left_at,is_start_known
        1,5,6,2024-01-01,false
        2,6,,2024-01-02,true
        3,7,8,2024-01-02,false
        4,8,,,true
