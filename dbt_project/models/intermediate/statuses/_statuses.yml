models:
  - name: int_named_statuses
    description: One row per status that a setting names, in the log's spelling, with its role.
    config: {group: core}

  - name: int_schema_edges
    description: >-
      One row per process and declared edge, in the log's spelling where the log has the status.
    config: {group: core}

  - name: int_status_names
    description: >-
      One row per spelling of a process and status, with the commonest spellings.
    config: {group: core}
    data_tests:
      - key:
          name: int_status_names_key
          arguments: {columns: [process_spelling, spelling]}

  - name: int_statuses
    description: One row per status, with the number that stands for it and its process.
    config: {group: core, tags: behind_views}
