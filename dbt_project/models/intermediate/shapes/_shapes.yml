models:
  - name: int_current_rows
    description: The current shape as events, from its recorded history.
    config: {group: core}

  - name: int_interval_rows
    description: The intervals shape as events.
    config: {group: core}

  - name: int_live_rows
    description: One row per row of a live table, with what would be recorded of it.
    config: {group: core}

  - name: int_recorded_changes
    description: >-
      One row per recorded change of a live table, less those that a bad extract only seemed to show.
    config: {group: core}

  - name: int_shaped_rows
    description: >-
      One row per event of the source, whatever its shape, with the reason if it cannot be used.
    config: {group: core}

  - name: int_snapshot_rows
    description: The snapshots shape as events.
    config: {group: core}

  - name: int_source_rows
    description: One row per source row, with the reason if it cannot be used.
    config: {group: core}
