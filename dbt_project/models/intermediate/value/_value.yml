models:
  - name: int_customer_cells
    description: One row per cell of customers with the same habits.
    config: {group: value}

  - name: int_customers
    description: One row per customer, with its habits.
    config: {group: value}

  - name: int_visit_sample
    description: Every visit of a bounded, seeded sample of customers.
    config: {group: value}

  - name: int_visits
    description: One row per customer and day with orders.
    config: {group: value}
