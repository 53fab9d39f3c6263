models:
  - name: int_hourly_entries
    description: One row per status and local hour in which it was entered.
    data_tests:
      - key:
          name: int_hourly_entries_key
          arguments: {columns: [process, status, local_hour_at]}
