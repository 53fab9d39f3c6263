models:
  - name: stg_statuses
    description: One row per status, with the number that stands for it and its process.
