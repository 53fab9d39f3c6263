models:
  - name: rpt_object_forecasts
    description: One row per unfinished object and horizon.
    data_tests:
      - key:
          name: rpt_object_forecasts_key
          config: {tags: development}
          arguments: {columns: [process, object_id, horizon_days]}
    columns:
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: object_id
        data_type: varchar
        description: "{{ doc('object_id') }}"
      - name: horizon_days
        data_type: double
        description: "{{ doc('horizon_days') }}"
      - name: move_probability
        data_type: double
        description: That it leaves its status within the horizon.
      - name: finish_probability
        data_type: double
        description: That it reaches an ending within the horizon.
      - name: is_beyond_history
        data_type: boolean
        description: "{{ doc('is_beyond_history') }}"
