models:
  - name: int_successes
    description: One row per object that has reached a success status.
