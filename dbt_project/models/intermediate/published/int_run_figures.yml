models:
  - name: int_run_figures
    description: >-
      One row per process: this run's headline figures.
