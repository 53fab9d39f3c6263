models:
  - name: rpt_object_forecasts
    description: One row per unfinished object and horizon.
    config: {group: forecast}
    data_tests:
      - key:
          name: rpt_object_forecasts_key
          config: {tags: development}
          arguments: {columns: [process, object_id, horizon_days]}
      - needs_a_move:
          name: stuck_objects_are_not_forecast_to_move
          arguments: {chance: move_probability}
      - holds:
          name: finishing_needs_a_move
          arguments:
            condition: finish_probability <= move_probability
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
