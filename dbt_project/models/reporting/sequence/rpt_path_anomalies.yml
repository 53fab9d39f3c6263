models:
  - name: rpt_path_anomalies
    description: >-
      One row per object: how probable and how odd its path is.
    config: {group: sequence}
    data_tests:
      - key:
          name: rpt_path_anomalies_key
          config: {tags: development}
          arguments: {columns: [process, object_id]}
    columns:
      - name: process
        data_type: varchar
        description: "{{ doc('process') }}"
      - name: object_id
        data_type: varchar
        description: "{{ doc('object_id') }}"
      - name: log_probability
        data_type: double
        description: The natural log of its path's probability.
      - name: surprise
        data_type: double
        description: >-
          Minus the log of the chance that a path so long has a step as unlikely as its oddest.
      - name: is_anomaly
        data_type: boolean
        description: That chance is under 1%.
      - name: oddest_step
        data_type: bigint
        description: That step, as in fct_transitions; 0 is the object's start.
      - name: oddest_from_status
        data_type: varchar
        description: The status that the step left.
      - name: oddest_to_status
        data_type: varchar
        description: The status that it entered.
      - name: oddest_history
        data_type: varchar
        description: >-
          Up to two statuses before oddest_from_status, in order. A common step can be odd after them.
