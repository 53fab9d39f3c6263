models:
  - name: fct_period_transitions
    description: >-
      The per-period transition matrix: one row per pair of statuses held at the ends of two
      consecutive periods, staying put included.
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
      - input: ref('stg_run')
        format: csv
        rows: |
          as_of
          2024-01-04
      - input: ref('fct_stays')
        format: csv
        rows: |
          process,object_id,step,status,entered_at,left_at
          p,a,1,A,2024-01-01 09:00:00,2024-01-03 09:00:00
          p,a,2,B,2024-01-03 09:00:00,2024-01-03 10:00:00
          p,a,3,C,2024-01-03 10:00:00,
    expect:
      format: csv
      rows: |
        from_status,to_status,object_count,probability
        A,A,1,0.5
        A,C,1,0.5
        C,C,1,1
