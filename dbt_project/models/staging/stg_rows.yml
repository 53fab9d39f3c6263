models:
  - name: stg_rows
    description: >-
      One row per event of the source, whatever its shape, with the reason if it cannot be used.
