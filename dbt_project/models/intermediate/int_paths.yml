models:
  - name: int_paths
    description: One row per object, with its path spelled in status numbers.
    data_tests:
      - key:
          name: int_paths_key
          arguments: {columns: [process, object_id]}
