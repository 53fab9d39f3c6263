models:
  - name: stg_snapshots
    description: The snapshots shape as events.
