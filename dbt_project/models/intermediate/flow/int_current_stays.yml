models:
  - name: int_current_stays
    description: >-
      One row per unfinished object, with its cell of like objects, and per cell of finished ones.
