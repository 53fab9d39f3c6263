models:
  - name: fct_handoffs
    description: >-
      One row per change of an object's actor, whether or not the status changed with it.
    data_tests:
      - key:
          name: fct_handoffs_key
          config: {tags: development}
          arguments: {columns: [process, object_id, event_number]}
    columns:
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: object_id
        data_type: varchar
        description: "{{ doc('object_id') }}"
      - name: event_number
        data_type: bigint
        description: As in fct_events.
      - name: from_actor
        data_type: varchar
        description: The actor that passed the work on.
      - name: to_actor
        data_type: varchar
        description: The actor that received it.
      - name: handed_at
        data_type: timestamp
        description: When.
      - name: status
        data_type: varchar
        description: The object's status then.
      - name: wait_seconds
        data_type: double
        description: >-
          Until the next hand-off or the finish; null if neither has come, or if the object had
          finished by then.
      - name: is_return
        data_type: boolean
        description: It goes straight back to the actor that it came from.
      - name: detour_seconds
        data_type: double
        description: For a return, how long it had been away.

unit_tests:
  - name: system_account_is_passed_over_and_a_return_is_timed
    model: fct_handoffs
    given:
      - input: ref('stg_system_actors')
        format: csv
        rows: |
          actor_key
          bot
      - input: ref('stg_statuses')
        format: csv
        rows: |
          status_id,process,status
          1,p,A
      - input: ref('int_objects')
        format: csv
        rows: |
          object_key,finished_at
          1,2024-01-09
      - input: ref('fct_events')
        format: csv
        rows: |
          process,actor
          p,desk
          p,Bot
          p,field
          p,Field
          p,field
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
