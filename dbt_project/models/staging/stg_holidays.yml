models:
  - name: stg_holidays
    description: One row per day on which working time stands still.
