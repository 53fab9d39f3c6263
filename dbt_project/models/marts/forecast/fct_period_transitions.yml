models:
  - name: fct_period_transitions
    description: >-
      The per-period transition matrix: one row per pair of statuses held at the ends of two
      consecutive periods, staying put included.
    config: {group: forecast}
    data_tests:
      - key:
          name: fct_period_transitions_key
          arguments: {columns: [process, from_status, to_status]}
    columns:
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: from_status
        data_type: varchar
        description: The status at the end of one period.
      - name: to_status
        data_type: varchar
        description: The status at the end of the next.
      - name: grain
        data_type: varchar
        description: >-
          The period: `day`, `week` or `month`.
      - name: object_count
        data_type: bigint
        description: How often an object showed this pair.
      - name: probability
        data_type: double
        description: Its share of from_status's pairs.

unit_tests:
  - name: stay_within_one_period_is_not_seen
    model: fct_period_transitions
    given:
      - input: ref('int_run')
        format: csv
        rows: |
          as_of
          2024-01-04
      - input: ref('int_statuses')
        format: csv
        rows: |
          status_id,process,status
          1,p,A
          2,p,B
          3,p,C
      - input: ref('int_keyed_stays')
        format: csv
        rows: |
          object_key,status_id,entered_at,left_at
          1,1,2024-01-01 09:00:00,2024-01-03 09:00:00
          1,2,2024-01-03 09:00:00,2024-01-03 10:00:00
          1,3,2024-01-03 10:00:00,
    expect:
      format: csv
      rows: |
        from_status,to_status,object_count,probability
        A,A,1,0.5
        A,C,1,0.5
        C,C,1,1
