unit_tests:
  - name: repeat_is_kept_and_marked_and_values_carry_forward
    model: int_keyed_events
    given:
      - input: ref('int_run')
        format: csv
        rows: |
          run_id
          r
      - input: ref('int_actor_names')
        format: csv
        rows: |
          process_id,actor,actor_id,owner_id
          1,desk,1,1
          1,field,2,2
      - input: ref('int_tie_ranks')
        format: csv
        rows: |
          row_id,tie_rank,is_resent
          3,1,false
          4,2,true
      - input: ref('int_events')
        format: csv
        rows: |
          row_id,process_id,object_id,status_id,event_at,weight,actor,is_deleted
          1,1,a,1,2024-01-01,5,desk,false
          2,1,a,1,2024-01-02,,field,false
          3,1,a,2,2024-01-03,7,,false
          4,1,a,2,2024-01-03,7,,false
    expect:
      format: csv
      rows: |
        event_number,is_repeat,weight,actor_id
        1,false,5,1
        2,true,5,2
        3,false,7,2

  - name: kept_repeat_counts_as_a_change
    model: int_keyed_events
    overrides:
      vars: {collapse_repeats: false}
    given:
      - input: ref('int_run')
        format: csv
        rows: |
          run_id
          r
      - input: ref('int_actor_names')
        format: csv
        rows: |
          process_id,actor,actor_id,owner_id
          1,desk,1,1
          1,field,2,2
      - input: ref('int_tie_ranks')
        format: csv
        rows: |
          row_id,tie_rank,is_resent
          3,1,false
          4,2,true
      - input: ref('int_events')
        format: csv
        rows: |
          row_id,process_id,object_id,status_id,event_at,weight,actor,is_deleted
          1,1,a,1,2024-01-01,5,desk,false
          2,1,a,1,2024-01-02,,field,false
          3,1,a,2,2024-01-03,7,,false
          4,1,a,2,2024-01-03,7,,false
    expect:
      format: csv
      rows: |
        event_number,is_repeat
        1,false
        2,false
        3,false

  - name: placeholder_is_no_creation_time
    model: int_keyed_events
    given:
      - input: ref('int_run')
        format: csv
        rows: |
          run_id
          r
      - input: ref('int_actor_names')
        format: csv
        rows: |
          process_id,actor,actor_id,owner_id
          1,desk,1,1
          1,field,2,2
      - input: ref('int_tie_ranks')
        rows: []
      - input: ref('int_events')
        format: csv
        rows: |
          row_id,object_id,from_id,status_id,event_at,created_at
          1,a,1,2,2024-01-02,2024-01-01
          2,b,1,2,2024-01-02,0001-01-01
    expect:
      format: csv
      rows: |
        object_id,created_at
        a,2024-01-01
        b,

  - name: system_account_is_passed_over_in_a_handoff
    model: int_keyed_events
    given:
      - input: ref('int_run')
        format: csv
        rows: |
          run_id
          r
      - input: ref('int_tie_ranks')
        rows: []
      - input: ref('int_actor_names')
        format: csv
        rows: |
          process_id,actor,actor_id,owner_id
          1,desk,1,1
          1,Bot,2,
          1,field,3,2
          1,Field,4,2
      - input: ref('int_events')
        format: csv
        rows: |
          row_id,process_id,object_id,event_at,actor
          1,1,a,2024-01-01,desk
          2,1,a,2024-01-02,Bot
          3,1,a,2024-01-03,field
          4,1,a,2024-01-04,Field
          5,1,a,2024-01-05,desk
    expect:
      format: csv
      rows: |
        event_number,sender_id
        1,
        2,
        3,1
        4,
        5,2
