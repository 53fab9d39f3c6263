models:
  - name: int_visits
    description: One row per customer and day with orders.
