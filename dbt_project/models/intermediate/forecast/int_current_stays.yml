models:
  - name: int_current_stays
    description: >-
      One row per object that is in a status now, with the cell of objects that are like it.
