models:
  - name: hist_run_figures
    description: >-
      One row per process: this run's headline figures.
    config:
      group: runs
      access: protected
      contract: {enforced: false}
      meta: {is_stored: true}
