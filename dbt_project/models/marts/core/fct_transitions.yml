models:
  - name: fct_transitions
    description: One row per change of status.
    config: {group: core}
    data_tests:
      - key:
          name: fct_transitions_key
          config: {tags: development}
          arguments: {columns: [process, object_id, step]}
    columns:
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: object_id
        data_type: varchar
        description: "{{ doc('object_id') }}"
      - name: step
        data_type: bigint
        description: The step of the stay that the change ends, from 1.
      - name: from_status
        data_type: varchar
        description: "{{ doc('from_status') }}"
      - name: to_status
        data_type: varchar
        description: "{{ doc('to_status') }}"
      - name: changed_at
        data_type: timestamp
        description: When the status changed, in UTC.
      - name: duration_seconds
        data_type: double
        description: Time spent in from_status; null if the start of that stay is unknown.
      - name: weight
        data_type: double
        description: "{{ doc('weight') }}"
      - name: actor
        data_type: varchar
        description: "{{ doc('actor') }}"
      - name: working_seconds
        data_type: double
        description: The part of duration_seconds in which any activity was running. Only for activities.
      - name: idle_seconds
        data_type: double
        description: The rest of duration_seconds. Only for activities.

unit_tests:
  - name: transition_carries_the_values_at_the_change
    model: fct_transitions
    given:
      - input: ref('int_timed_stays')
        format: csv
        rows: |
          step,status_id,next_id,weight,exit_weight
          1,1,2,1,2
          2,2,,2,3
          3,3,,3,
      - input: ref('int_statuses')
        format: csv
        rows: |
          status_id,status
          1,A
          2,B
          3,C
      - input: ref('int_actor_names')
        rows: []
    expect:
      format: csv
      rows: |
        from_status,to_status,weight
        A,B,2
