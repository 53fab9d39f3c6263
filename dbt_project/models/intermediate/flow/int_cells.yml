models:
  - name: int_cells
    description: One row per cell of like objects.
