unit_tests:
  - name: return_to_the_sender_is_timed
    model: int_handoffs
    given:
      - input: ref('int_actor_names')
        format: csv
        rows: |
          actor_id,owner_id
          1,1
          3,2
      - input: ref('int_objects')
        format: csv
        rows: |
          object_key,finished_at
          1,2024-01-09
      - input: ref('int_keyed_events')
        format: csv
        rows: |
          object_key,event_number,event_at,actor_id,sender_id
          1,1,2024-01-01,1,
          1,3,2024-01-03,3,1
          1,4,2024-01-04,3,
          1,6,2024-01-05,1,2
    expect:
      format: csv
      rows: |
        sender_id,receiver_id,wait_seconds,detour_seconds
        1,2,172800,
        2,1,345600,172800
