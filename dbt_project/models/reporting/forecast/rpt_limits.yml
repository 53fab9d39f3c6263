models:
  - name: rpt_limits
    description: >-
      One row per status: how long it may take, and what its forecast rests on.
    config: {group: forecast}
    data_tests:
      - key:
          name: rpt_limits_key
          arguments: {columns: [process, status]}
    columns:
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: status
        data_type: varchar
        description: "{{ doc('status') }}"
      - name: limit_seconds
        data_type: double
        description: >-
          The declared limit or else the time within which 90% leave, of those that ever do. Null
          for endings, paused statuses and those with under five moves.
      - name: declared_limit
        data_type: varchar
        description: The limit from the settings, in words.
      - name: is_working_time
        data_type: boolean
        description: Only working time counts towards the limit.
      - name: is_paused
        data_type: boolean
        description: Clocks stand still here.
      - name: never_moves_share
        data_type: double
        description: The estimated share of stays that never end by themselves.
      - name: predictors_used
        data_type: varchar
        description: What validation showed to help in forecasting this status.
