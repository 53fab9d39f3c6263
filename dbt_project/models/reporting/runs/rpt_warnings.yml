models:
  - name: rpt_warnings
    description: One row per sign that something has gone wrong since the run before.
    config: {group: runs}
    data_tests:
      - key:
          name: rpt_warnings_key
          arguments: {columns: [process, kind]}
      - holds:
          name: rejected_rows_are_steady
          config: {severity: warn}
          arguments:
            condition: kind != 'rejected_rows'
      - holds:
          name: noise_is_steady
          config: {severity: warn}
          arguments:
            condition: kind != 'noise'
      - holds:
          name: stuck_objects_are_steady
          config: {severity: warn}
          arguments:
            condition: kind != 'stuck_objects'
      - holds:
          name: forecasts_still_hold
          config: {severity: warn}
          arguments:
            condition: kind != 'forecasts'
    columns:
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: kind
        data_type: varchar
        description: >-
          `rejected_rows`, `noise`, `stuck_objects` or `forecasts`.
      - name: message
        data_type: varchar
        description: The warning, in plain words.
