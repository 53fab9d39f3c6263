models:
  - name: int_calendar
    description: One row per process and day, for each grain that the day belongs to.
