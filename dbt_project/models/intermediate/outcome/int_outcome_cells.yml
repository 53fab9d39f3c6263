models:
  - name: int_outcome_cells
    description: One row per cell of like open objects.
