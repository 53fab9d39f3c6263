models:
  - name: rpt_delivery_dates
    description: >-
      One row per process, number of objects and confidence, with the date by which that many more
      will have finished. Any objects count, in any ending, also those that have yet to arrive.
    config: {group: forecast}
    data_tests:
      - key:
          name: rpt_delivery_dates_key
          arguments: {columns: [process, object_count, confidence]}
    columns:
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: object_count
        data_type: bigint
        description: >-
          Every number up to 100, and then those with two significant digits, up to a year's worth.
      - name: confidence
        data_type: double
        description: The chance that all object_count are finished by the date, 0.5, 0.85 or 0.95.
      - name: finish_at
        data_type: timestamp
        description: That date; null if it lies further ahead than the history reaches back.
      - name: remaining_seconds
        data_type: double
        description: From as_of to that date.
