models:
  - name: int_customers
    description: One row per customer, with its habits.
