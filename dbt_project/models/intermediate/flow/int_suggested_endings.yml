models:
  - name: int_suggested_endings
    description: One row per working status that the notes suggest naming in `terminal`.
