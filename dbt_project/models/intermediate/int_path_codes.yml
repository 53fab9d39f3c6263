models:
  - name: int_path_codes
    description: One row per distinct path, spelled in status numbers.
