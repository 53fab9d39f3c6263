models:
  - name: int_calendar
    description: One row per process and day, for each grain that the day belongs to.
    config: {group: core}

  - name: int_days
    description: One row per process and day of its log, in the reporting time zone.
    config: {group: core}

  - name: int_processes
    description: >-
      One row per process: how far back its log reaches, and where its latest period starts.
    config: {group: core, tags: behind_views}
