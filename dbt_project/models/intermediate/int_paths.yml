models:
  - name: int_paths
    description: One row per object, with a key that objects on the same path share.
    data_tests:
      - key:
          name: int_paths_key
          arguments: {columns: [object_key]}
