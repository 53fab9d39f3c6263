unit_tests:
  - name: system_account_is_passed_over_and_a_return_is_timed
    model: int_handoffs
    given:
      - input: ref('int_system_actors')
        format: csv
        rows: |
          actor_key
          bot
      - input: ref('int_statuses')
        format: csv
        rows: |
          status_id,process,status
          1,p,A
      - input: ref('int_objects')
        format: csv
        rows: |
          object_key,finished_at
          1,2024-01-09
      - input: ref('int_keyed_events')
        format: csv
        rows: |
          object_key,status_id,event_number,event_at,actor,is_new_actor
          1,1,1,2024-01-01,desk,true
          1,1,2,2024-01-02,Bot,true
          1,1,3,2024-01-03,field,true
          1,1,4,2024-01-04,Field,true
          1,1,5,2024-01-04,field,true
          1,1,6,2024-01-05,desk,true
    expect:
      format: csv
      rows: |
        from_actor,to_actor,wait_seconds,is_return,detour_seconds
        desk,field,172800,false,
        field,desk,345600,true,172800
