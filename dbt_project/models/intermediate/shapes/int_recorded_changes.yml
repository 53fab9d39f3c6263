models:
  - name: int_recorded_changes
    description: >-
      One row per recorded change of a live table, less those that a bad extract only seemed to show.
