models:
  - name: int_hourly_entries
    description: One row per status and local hour in which it was entered.
    config: {group: sequence}
    data_tests:
      - key:
          name: int_hourly_entries_key
          arguments: {columns: [process, status, local_hour_at]}

  - name: int_ngrams
    description: Steps counted by history, age and predictors, with the later objects marked.
    config: {group: sequence}

  - name: int_steps
    description: >-
      One row per path's start and per transition, with the three statuses before it.
    config: {group: sequence}
