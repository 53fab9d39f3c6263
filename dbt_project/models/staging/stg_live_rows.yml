models:
  - name: stg_live_rows
    description: One row per row of a live table, with what would be recorded of it.
