models:
  - name: int_past_runs
    description: >-
      One row per earlier run of this source and process.
