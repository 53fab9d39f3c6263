models:
  - name: int_visit_sample
    description: Every visit of a bounded, seeded sample of customers.
