models:
  - name: int_steps
    description: >-
      One row per path's start and per transition, with the three statuses before it.
