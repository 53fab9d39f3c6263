models:
  - name: int_outcome_objects
    description: One row per open object, if there is a success status.
