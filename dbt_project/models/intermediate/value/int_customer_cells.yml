models:
  - name: int_customer_cells
    description: One row per cell of customers with the same habits.
