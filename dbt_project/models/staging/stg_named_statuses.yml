models:
  - name: stg_named_statuses
    description: One row per status that a setting names, in the log's spelling, with its role.
