models:
  - name: int_path_counts
    description: One row per distinct path, commonest first, as far as two million steps in all.
