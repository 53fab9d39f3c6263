models:
  - name: int_stays
    description: One row per stay, with what is known on entering and on leaving it.

unit_tests:
  - name: repeated_status_is_not_a_transition
    model: int_stays
    given:
      - input: ref('fct_events')
        format: csv
        rows: |
          process,object_id,event_number,status,event_at,is_repeat,is_deleted,created_at
          p,a,1,Open,2024-01-01 00:00:00,false,false,2024-01-01
          p,a,2,Open,2024-01-01 00:00:10,true,false,
          p,a,3,Done,2024-01-01 00:00:30.5,false,false,
    expect:
      format: csv
      rows: |
        step,status,next_status,duration_seconds,end_reason
        1,Open,Done,30.5,moved
        2,Done,,,

  - name: no_edge_or_duration_is_invented_over_a_gap
    model: int_stays
    given:
      - input: ref('fct_events')
        format: csv
        rows: |
          process,object_id,event_number,previous_status,from_status,status,event_at,is_repeat,is_deleted,created_at
          p,a,1,,A,B,2024-01-01,false,false,
          p,a,2,B,C,D,2024-01-02,false,false,
    expect:
      format: csv
      rows: |
        step,status,next_status,duration_seconds,end_reason,is_start_known
        1,A,B,,moved,false
        2,B,,,gap,true
        3,C,D,,moved,false
        4,D,,,,true
