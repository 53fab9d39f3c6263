models:
  - name: int_status_counts
    description: >-
      One row per status: how its stays begin and end.
    data_tests:
      - key:
          name: int_status_counts_key
          arguments: {columns: [process, status]}
