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
        description: Until the next hand-off or the finish; null if neither has come.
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
      - input: ref('int_objects')
        format: csv
        rows: |
          process,object_id,finished_at
          p,a,2024-01-09
      - input: ref('fct_events')
        format: csv
        rows: |
          process,object_id,event_number,event_at,actor
          p,a,1,2024-01-01,desk
          p,a,2,2024-01-02,Bot
          p,a,3,2024-01-03,field
          p,a,4,2024-01-04,Field
          p,a,5,2024-01-04,field
          p,a,6,2024-01-05,desk
    expect:
      format: csv
      rows: |
        from_actor,to_actor,wait_seconds,is_return,detour_seconds
        desk,field,172800,false,
        field,desk,345600,true,172800
