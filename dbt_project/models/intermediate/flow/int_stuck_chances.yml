models:
  - name: int_stuck_chances
    description: One row per open object, with its chance of never moving.
