models:
  - name: int_cycle_counts
    description: Objects counted by their time from start to finish.
