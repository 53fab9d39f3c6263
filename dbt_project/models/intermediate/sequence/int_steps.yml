models:
  - name: int_steps
    description: >-
      One row per object's start and per transition, with the three statuses before it.
