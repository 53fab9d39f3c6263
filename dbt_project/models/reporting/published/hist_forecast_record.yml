models:
  - name: hist_forecast_record
    description: >-
      One row per status forecast ever made, with the count that came true once it is due.
    config:
      group: runs
      access: protected
      contract: {enforced: false}
      meta: {is_stored: true}
