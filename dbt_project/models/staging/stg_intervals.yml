models:
  - name: stg_intervals
    description: The intervals shape as events.
