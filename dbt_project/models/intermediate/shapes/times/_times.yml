models:
  - name: int_checked_rows
    description: One row per source row, with what that row alone shows to be wrong with it.
    config: {group: core}

  - name: int_row_faults
    description: One row per source row that is unusable by itself, with the reason.
    config: {group: core}

  - name: int_row_times
    description: One row per time that a source row gives.
    config: {group: core}

  - name: int_stray_times
    description: One row per source row that has a time far from all others.
    config: {group: core}

  - name: int_time_counts
    description: One row per process and day that has times, and the same for the whole log.
    config: {group: core}

  - name: int_time_notes
    description: One row per kind of time that was ignored in rows that still count.
    config: {group: core}

  - name: int_usual_dates
    description: One row per process, with the first and last day of the bulk of its times.
    config: {group: core}
