models:
  - name: int_past_forecasts
    description: >-
      One row per earlier status forecast from this source, with the status's counts then and when
      it came due.
    config: {group: runs}

  - name: int_past_runs
    description: >-
      One row per earlier run of this source and process.
    config: {group: runs}
