models:
  - name: int_path_codes
    description: One row per distinct path, spelled in status numbers.
    config: {group: core}

  - name: int_path_counts
    description: One row per distinct path, commonest first, as far as two million steps in all.
    config: {group: core}

  - name: int_path_steps
    description: One row per distinct path and step.
    config: {group: core, tags: behind_views}

  - name: int_paths
    description: One row per object, with a key that objects on the same path share.
    config: {group: core, tags: behind_views}
    data_tests:
      - key:
          name: int_paths_key
          arguments: {columns: [object_key]}
