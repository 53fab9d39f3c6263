models:
  - name: int_days
    description: One row per process and day of its history, in the reporting time zone.
