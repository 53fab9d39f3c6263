models:
  - name: int_success_statuses
    description: One row per status that counts as a success.
