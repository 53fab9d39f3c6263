sources:
  - name: inferred
    schema: "{{ 'statusflow_' if target.type == 'spark' }}inferred"
    tables:
      - name: cell_outlooks
        description: What lies ahead of each cell of open objects.
        columns:
          - {name: process, data_type: varchar}
          - {name: cell_id, data_type: varchar}
          - {name: remaining_p10_seconds, data_type: double}
          - {name: remaining_p50_seconds, data_type: double}
          - {name: remaining_p90_seconds, data_type: double}
      - name: cell_next_statuses
        description: Each cell's likeliest next statuses, from the model that did better in the past.
        columns:
          - {name: process, data_type: varchar}
          - {name: cell_id, data_type: varchar}
          - {name: next_rank, data_type: bigint}
          - {name: next_status, data_type: varchar}
          - {name: probability, data_type: double}
      - name: cell_forecasts
        description: Each cell's chances within each horizon.
        columns:
          - {name: process, data_type: varchar}
          - {name: cell_id, data_type: varchar}
          - {name: horizon_days, data_type: double}
          - {name: move_probability, data_type: double}
          - {name: finish_probability, data_type: double}
          - {name: is_beyond_history, data_type: boolean}
      - name: daily_forecasts
        description: Objects in each status on each coming day, arrivals included.
        columns:
          - {name: process, data_type: varchar}
          - {name: status, data_type: varchar}
          - {name: horizon_days, data_type: double}
          - {name: object_count, data_type: double}
          - {name: object_count_low, data_type: double}
          - {name: object_count_high, data_type: double}
      - name: backlog_dates
        description: How long each share of the backlog that will finish will take.
        columns:
          - {name: process, data_type: varchar}
          - {name: done_share, data_type: double}
          - {name: finishing_count, data_type: double}
          - {name: remaining_seconds, data_type: double}
