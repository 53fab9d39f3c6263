models:
  - name: int_working_days
    description: >-
      One row per process and day, with the working time that had passed when it began.
