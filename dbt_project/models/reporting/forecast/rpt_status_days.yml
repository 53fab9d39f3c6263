models:
  - name: rpt_status_days
    description: >-
      One row per status and day: the objects in it at the day's end, running on into the forecast
      with arrivals.
    config: {group: forecast}
    data_tests:
      - key:
          name: rpt_status_days_key
          arguments: {columns: [process, status, day_date]}
      - ends_on_todays_objects:
          name: forecasts_start_from_the_objects_on_the_map
    columns:
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: status
        data_type: varchar
        description: "{{ doc('status') }}"
      - name: day_date
        data_type: date
        description: The day, in the reporting time zone.
      - name: object_count
        data_type: double
        description: Objects in the status, counted or expected.
      - name: object_count_low
        data_type: double
        description: Lower bound of a forecast's 90% interval.
      - name: object_count_high
        data_type: double
        description: Upper bound of a forecast's 90% interval.
      - name: is_forecast
        data_type: boolean
        description: The day is after as_of.
