snapshots:
  - name: recorded_statuses
    description: What each run saw change in a live table. Runs store it in history.duckdb.
    config:
      group: core
