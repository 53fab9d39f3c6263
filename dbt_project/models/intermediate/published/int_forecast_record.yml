models:
  - name: int_forecast_record
    description: >-
      One row per status forecast ever made, with the count that came true once it is due.
